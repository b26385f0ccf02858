#pragma once

#include <QWidget>

namespace coppice {

// Holds a page, and can lend it to a window that fills the screen. Esc, or closing that window, brings it back.
class Projector : public QWidget {
    Q_OBJECT

public:
    explicit Projector(QWidget* page);

    bool isProjecting() const { return page_->parentWidget() == screen_; }
    void setFullScreen(bool fills);

Q_SIGNALS:
    // The page has come into sight.
    void shown();
    // It has come into sight or gone out of it.
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* page_;
    QWidget* screen_;
};

}  // namespace coppice
