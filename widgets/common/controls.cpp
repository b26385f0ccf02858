#include "widgets/common/controls.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QHelpEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QStylePainter>
#include <QTableView>
#include <QToolTip>
#include <QVBoxLayout>

#include "widgets/common/padded_cells.h"
#include "widgets/style/class_colors.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

class ElidedLabel : public QLabel {
public:
    ElidedLabel() { setMinimumWidth(1); }

protected:
    bool event(QEvent* event) override {
        if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || fits()) return QLabel::event(event);
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), literalTooltip(text()), this);
        return true;
    }

    void paintEvent(QPaintEvent* event) override {
        if (fits()) return QLabel::paintEvent(event);
        const QRect room = contentsRect();
        QPainter(this).drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
    }

private:
    bool fits() const { return sizeHint().width() <= width(); }
};

class ElidedComboBox : public QComboBox {
public:
    // The list is as wide as its items, within reason, however narrow the box.
    void showPopup() override {
        constexpr int kWidest = 480;
        constexpr int kMargins = 36;
        view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + kMargins, kWidest));
        QComboBox::showPopup();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        if (isEditable() || currentIndex() < 0) return QComboBox::paintEvent(event);
        QStyleOptionComboBox option;
        initStyleOption(&option);
        int room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this).width();
        if (!option.currentIcon.isNull()) room -= option.iconSize.width() + 6;
        option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, room);
        QStylePainter painter(this);
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

QLabel* setUpLabel(QLabel* label, const QString& text, Look look) {
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setLook(label, look);
    return label;
}

void bind(QAbstractButton* button, QAction& action) {
    const auto follow = [button, &action] {
        button->setEnabled(action.isEnabled());
        button->setChecked(action.isChecked());
        button->setToolTip(action.toolTip());
    };
    follow();
    QObject::connect(&action, &QAction::changed, button, follow);
    QObject::connect(button, &QAbstractButton::clicked, &action, &QAction::trigger);
}

}  // namespace

void describe(QWidget& control, const QString& name, const QString& help) {
    control.setAccessibleName(name);
    control.setAccessibleDescription(help);
    control.setToolTip(literalTooltip(help));
}

QLabel* makeLabel(const QString& text, Look look) {
    return setUpLabel(new QLabel, text, look);
}

QLabel* makeLine(const QString& text, Look look) {
    return setUpLabel(new ElidedLabel, text, look);
}

QLabel* makeParagraph(const QString& text, Look look) {
    QLabel* label = makeLabel(text, look);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QComboBox* makeComboBox(int characters) {
    auto* box = new ElidedComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(characters);
    box->setMaxVisibleItems(20);
    return box;
}

QPushButton* makeButton(QAction& action, const QString& text, Look look) {
    auto* button = new QPushButton(text);
    setLook(button, look);
    bind(button, action);
    return button;
}

QCheckBox* makeCheckBox(QAction& action, const QString& text) {
    auto* box = new QCheckBox(text);
    bind(box, action);
    return box;
}

QVBoxLayout* makeColumn(QWidget* owner) {
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins({});
    column->setSpacing(0);
    return column;
}

void showAsRows(QTableView& table) {
    table.setItemDelegate(new PaddedCells(&table));
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.setTabKeyNavigation(false);
    table.setCornerButtonEnabled(false);
    table.setShowGrid(false);
    table.setAlternatingRowColors(true);
    table.setWordWrap(false);
    table.horizontalHeader()->setHighlightSections(false);
    table.verticalHeader()->setHighlightSections(false);
    table.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table.verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    table.verticalHeader()->setDefaultSectionSize(tableRowHeight(table, 1));
}

int tableRowHeight(const QTableView& table, int lines) {
    return lines * (table.fontMetrics().lineSpacing() + 1) + 9;
}

QPixmap classDot(Code label) {
    QPixmap dot(32, 32);
    dot.setDevicePixelRatio(2);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(classColor(label));
    painter.drawEllipse(4, 3, 10, 10);
    return dot;
}

AdvisedPanel::AdvisedPanel(QWidget* content) : advice_(makeParagraph({}, Look::Muted)) {
    advice_->setAlignment(Qt::AlignCenter);
    advice_->setMargin(kPanelMargin);
    addWidget(content);
    addWidget(advice_);
    setFocusProxy(content);
}

void AdvisedPanel::setAdvice(const QString& advice) {
    advice_->setText(advice);
    setCurrentIndex(advice.isEmpty() ? 0 : 1);
}

}  // namespace coppice
