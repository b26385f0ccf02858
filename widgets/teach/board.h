#pragma once

#include <QTextBrowser>

#include "core/teach/lesson.h"

namespace coppice {

// The words, formulas and table of a slide, in large type. The table's links work by mouse, and by Tab and Enter.
class Board : public QTextBrowser {
    Q_OBJECT

public:
    explicit Board(const QString& name);

    // It reads the slide's text, formulas, conclusion and figures.
    void setSlide(teach::Slide slide, const std::vector<std::string>& classes);
    // If it `mayShrink`, the type is up to a quarter smaller where that saves scrolling.
    void setType(int pixels, bool mayShrink);
    // The height that shows everything in the full type size.
    int wantedHeight(int width) const;

Q_SIGNALS:
    void linkChosen(const coppice::teach::Link& link);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void fill(QTextDocument& page, int pixels, int width) const;
    void rewrite();

    teach::Slide slide_;
    std::vector<std::string> classes_;
    int pixels_ = 16;
    bool mayShrink_ = true;
    QSize writtenFor_;
};

}  // namespace coppice
