#pragma once

#include <QWidget>
#include <memory>

#include "widgets/style/theme.h"
#include "widgets/tree/shown_model.h"

namespace coppice {

// The classes' colours and names, in rows.
class LegendRows {
    Q_DECLARE_TR_FUNCTIONS(LegendRows)

public:
    static constexpr int kRowHeight = 20;
    // Those of the cards, which only a tree has.
    enum class Bars { Explained, None };

    // Classes beyond the last row are only counted.
    LegendRows(const ShownModel& shown, double width, int mostRows, Bars bars = Bars::Explained);

    int height() const { return rows_ * kRowHeight; }
    void paint(QPainter& painter, QPointF corner, const Theme& theme) const;

private:
    struct Entry {
        QPointF corner;
        QString text;
        std::optional<QColor> color;  // none for a remark
    };

    std::vector<Entry> entries_;
    int rows_ = 1;
};

class Legend : public QWidget {
    Q_OBJECT

public:
    explicit Legend(QWidget* parent = nullptr);

    // Null for no tree.
    void showModel(std::shared_ptr<const ShownModel> shown);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    std::shared_ptr<const ShownModel> shown_;
    std::optional<LegendRows> rows_;
};

}  // namespace coppice
