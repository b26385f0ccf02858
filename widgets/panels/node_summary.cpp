#include "widgets/panels/node_summary.h"

#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>

#include "core/data/class_shares.h"
#include "core/data/counts.h"
#include "core/model/answer_wording.h"
#include "core/model/wording.h"
#include "widgets/common/controls.h"
#include "widgets/common/row_painting.h"
#include "widgets/style/counts_painter.h"
#include "widgets/style/short_label.h"
#include "widgets/style/wording.h"
#include "widgets/tree/shown_model.h"

namespace coppice {
namespace {

QString ruleLine(const QString& keyword, const QString& html) {
    return QString(
               "<tr><td width=42 valign=top style='padding-top:2px'><small><b>%1</b></small></td>"
               "<td style='padding-bottom:4px'>%2</td></tr>")
        .arg(keyword, html);
}

QString ruleHtml(const Model& model, int place) {
    constexpr std::size_t kLongestCondition = 200;  // the Rules tab has the whole of a longer one
    QString lines;
    for (const Condition& condition : pathConditions(model.tree(), place)) {
        std::string text = wordingOf(condition, model.schema()).text();
        if (text.size() > kLongestCondition) text = wordingOf(condition, model.schema(), Length::Short).text();
        lines +=
            ruleLine(lines.isEmpty() ? NodeSummary::tr("IF") : NodeSummary::tr("AND"), literalHtml(toQString(text)));
    }
    if (place == kRoot) lines = ruleLine(NodeSummary::tr("FOR"), NodeSummary::tr("all cases"));
    if (model.tree()[place].isLeaf()) {
        lines +=
            ruleLine(NodeSummary::tr("THEN"), "<b>" + literalHtml(toQString(conclusionText(model, place))) + "</b>");
    }
    return "<table cellspacing=0 cellpadding=0>" + lines + "</table>";
}

}  // namespace

QString countsText(std::span<const double> counts, const Schema& schema) {
    QStringList lines{casesLabel(weightOf(counts))};
    if (schema.predictsNumber()) return (lines + momentsLines(Moments::in(counts))).join('\n');
    for (std::size_t code = 0; code < counts.size(); ++code) {
        if (counts[code] > 0) lines << toQString(schema.classes()[code]) + ": " + countLabel(counts[code]);
    }
    return lines.join('\n');
}

class NodeSummary::CountsRow : public QWidget {
public:
    explicit CountsRow(const QString& title) {
        setAccessibleName(title);
        setFixedHeight(fontMetrics().height() + 6);
    }

    void setCounts(std::span<const double> counts, const Model& model, int place) {
        const Schema& schema = model.schema();
        painter_ = CountsPainter(model);
        counts_.assign(counts.begin(), counts.end());
        setVisible(!counts.empty());
        const double total = weightOf(counts);
        summary_ = NodeSummary::tr("no cases");
        if (total > 0 && model.predictsNumber()) {
            const Moments moments = Moments::in(counts);
            summary_ = QString("%1 · %2 ± %3")
                           .arg(countLabel(total), toQString(roundedText(model, moments.mean())),
                                toQString(roundedText(moments.spread())));
        } else if (total > 0) {
            const Code label = model.label(place);
            summary_ = QString("%1 · %2 %3")
                           .arg(countLabel(total), percentLabel(weightUnder(counts, label, schema) / total),
                                classBesideFigure(toQString(schema.classes()[label])));
        }
        describe(*this, accessibleName(), countsText(counts, schema));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr int kTitleWidth = 70;
        const int barWidth = (width() - kTitleWidth) * 2 / 5;
        QPainter painter(this);
        paintElided(painter, {0, 0, kTitleWidth, height()}, accessibleName(), currentTheme().muted);
        painter_.paint(painter, QRect(kTitleWidth, height() / 2 - 6, barWidth, 12), counts_);
        paintElided(painter, rect().adjusted(kTitleWidth + barWidth + 10, 0, 0, 0), summary_, currentTheme().text);
    }

private:
    std::vector<double> counts_;
    QString summary_;
    CountsPainter painter_;
};

NodeSummary::NodeSummary(QWidget* parent)
    : QWidget(parent),
      rule_(makeParagraph()),
      doubt_(makeParagraph({}, Look::Warning)),
      training_(new CountsRow(tr("Training"))),
      validation_(new CountsRow(tr("Validation"))) {
    rule_->setTextFormat(Qt::RichText);
    rule_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(rule_);
    column->addSpacing(4);
    column->addWidget(training_);
    column->addWidget(validation_);
    column->addWidget(doubt_);
    doubt_->setContentsMargins(0, 6, 0, 0);
}

void NodeSummary::setNode(const Model& model, int place, std::span<const double> validation) {
    rule_->setText(ruleHtml(model, place));
    doubt_->setText(doubtText(doubtAbout(model, place, validation)));
    doubt_->setVisible(!doubt_->text().isEmpty());
    training_->setCounts(model.tree().counts(place), model, place);
    validation_->setCounts(validation, model, place);
}

}  // namespace coppice
