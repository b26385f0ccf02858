#include "widgets/data/attribute_list.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>

#include "core/data/value_text.h"
#include "widgets/common/row_painting.h"
#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kGlyphWidth = 29;
constexpr int kHistogramWidth = 52;

struct TypeWords {
    QString glyph;
    QString label;
};

TypeWords wordsFor(AttributeType type) {
    switch (type) {
    case AttributeType::Numeric:
        return {AttributeList::tr("1.5"), AttributeList::tr("Numbers")};
    case AttributeType::Date:
        return {AttributeList::tr("Date"), AttributeList::tr("Dates")};
    case AttributeType::Time:
        return {AttributeList::tr("Time"), AttributeList::tr("Times of day")};
    case AttributeType::Nominal:
        return {AttributeList::tr("Abc"), AttributeList::tr("Categories")};
    case AttributeType::Ordered:
        return {AttributeList::tr("A<B"), AttributeList::tr("Ordered categories")};
    case AttributeType::Set:
        return {AttributeList::tr("{a,b}"), AttributeList::tr("Sets of items")};
    }
    return {};
}

TypeWords wordsFor(const Attribute& attribute, const Profile* profile) {
    if (attribute.hasHierarchy()) return {AttributeList::tr("A›b"), AttributeList::tr("Categories in a hierarchy")};
    if (attribute.type == AttributeType::Numeric && profile && profile->areWhole)
        return {AttributeList::tr("123"), AttributeList::tr("Whole numbers")};
    return wordsFor(attribute.type);
}

QString summaryOf(const Attribute& attribute, const Profile* profile) {
    QStringList lines{toQString(attribute.name),
                      wordsFor(attribute, profile).label + " · " + roleLabel(attribute.role)};
    if (!attribute.isNumber()) {
        lines << (attribute.isSet() ? AttributeList::tr("Different items: %1")
                                    : AttributeList::tr("Different values: %1"))
                     .arg(countLabel(static_cast<double>(attribute.values.size())));
    } else if (profile && !profile->bars.empty()) {
        lines << AttributeList::tr("From %1 to %2")
                     .arg(toQString(valueText(attribute.type, profile->least)),
                          toQString(valueText(attribute.type, profile->greatest)));
    }
    if (profile && profile->unknown > 0) {
        lines << AttributeList::tr("Unknown in %1").arg(casesLabel(static_cast<double>(profile->unknown)));
    }
    return lines.join('\n');
}

void paintHistogram(QPainter& painter, const QRect& area, std::span<const std::size_t> bars, const QColor& color) {
    if (bars.empty()) return;
    const auto tallest = static_cast<double>(std::max<std::size_t>(std::ranges::max(bars), 1));
    const int step = area.width() / static_cast<int>(bars.size());
    int left = area.left();
    for (const std::size_t count : bars) {
        const int height = qCeil(static_cast<double>(count) / tallest * area.height());
        painter.fillRect(left, area.bottom() + 1 - height, step - 1, height, color);
        left += step;
    }
}

}  // namespace

QString typeLabel(AttributeType type) {
    return wordsFor(type).label;
}

QString roleLabel(Role role) {
    switch (role) {
    case Role::Input:
        return AttributeList::tr("Input");
    case Role::Target:
        return AttributeList::tr("Target");
    case Role::Weight:
        return AttributeList::tr("Weight");
    case Role::Identifier:
        return AttributeList::tr("Identifier");
    case Role::Ignored:
        return AttributeList::tr("Ignored");
    }
    return {};
}

class AttributeList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(AttributeList& list) : QStyledItemDelegate(&list), list_(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Attribute& attribute = (*list_.schema_)[index.row()];
        const Theme& theme = currentTheme();
        const bool isTarget = attribute.role == Role::Target;
        const bool isUsed = isTarget || attribute.role == Role::Input;
        paintRowBackground(*painter, option);
        QRect area = option.rect.adjusted(kRowPadding, 0, -kRowPadding, 0);
        const Profile* profile = list_.profiles_.empty() ? nullptr : &list_.profiles_[index.row()];
        // A role takes the histogram's place if the name leaves no room for both.
        const bool hasPlot =
            attribute.role == Role::Input ||
            option.fontMetrics.horizontalAdvance(index.data().toString() + roleLabel(attribute.role)) <=
                area.width() - kGlyphWidth - kHistogramWidth;
        if (profile && hasPlot) {
            QColor color = isTarget ? theme.accent : theme.neutral;
            color.setAlphaF(isUsed ? 0.7F : 0.3F);
            const QRect plot(area.right() - kHistogramWidth + 4, area.center().y() - 6, kHistogramWidth - 2, 14);
            paintHistogram(*painter, plot, profile->bars, color);
        }
        if (hasPlot) area.setRight(area.right() - kHistogramWidth);

        painter->setFont(uiFont(10));
        paintElided(*painter, area, wordsFor(attribute, profile).glyph, theme.muted);
        if (attribute.role != Role::Input) {
            takeRightText(*painter, area, roleLabel(attribute.role).toLower(), isTarget ? theme.accent : theme.muted);
        }
        QFont font = option.font;
        if (isTarget) font.setWeight(QFont::DemiBold);
        painter->setFont(font);
        paintElided(*painter, area.adjusted(kGlyphWidth, 0, 0, 0), index.data().toString(),
                    isUsed ? theme.text : theme.muted);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, rowHeight(option.fontMetrics)};
    }

private:
    AttributeList& list_;
};

AttributeList::AttributeList(QWidget* parent) : QListWidget(parent) {
    setAccessibleName(tr("Attributes"));
    setItemDelegate(new Delegate(*this));
    setUniformItemSizes(true);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QListWidget::itemClicked, this, &AttributeList::requestMenu);
    connect(this, &QListWidget::customContextMenuRequested, this, &AttributeList::requestMenu);
}

void AttributeList::setAttributes(std::shared_ptr<const Schema> schema, std::vector<Profile> profiles) {
    const int wanted = schema ? schema->size() : 0;
    if (count() != wanted) {
        clear();
        addItems(QStringList(wanted, QString()));
    }
    schema_ = std::move(schema);
    profiles_ = std::move(profiles);
    for (int place = 0; place < count(); ++place) {
        const Attribute& attribute = (*schema_)[place];
        const QString summary = summaryOf(attribute, profiles_.empty() ? nullptr : &profiles_[place]);
        item(place)->setText(toQString(attribute.name));
        item(place)->setData(Qt::AccessibleDescriptionRole, summary);
        item(place)->setToolTip(literalTooltip(summary + '\n' + tr("Click to change its role or type.")));
    }
    viewport()->update();
}

void AttributeList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
        requestMenu();
    } else {
        QListWidget::keyPressEvent(event);
    }
}

void AttributeList::requestMenu() {
    if (currentItem()) Q_EMIT menuRequested(viewport()->mapToGlobal(visualItemRect(currentItem()).topRight()));
}

}  // namespace coppice
