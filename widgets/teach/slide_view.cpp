#include "widgets/teach/slide_view.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <utility>

#include "widgets/common/controls.h"
#include "widgets/style/declared.h"
#include "widgets/style/wording.h"
#include "widgets/teach/board.h"
#include "widgets/teach/picture_view.h"

namespace coppice {
namespace {

// The most of the height that the table of cases may take from the tree.
int percentForCases(const teach::Picture& picture) {
    const auto ends = std::ranges::count(picture.cards, 0, &teach::Card::childCount);
    if (ends > 6) return 28;
    return ends > 1 ? 55 : 64;
}

}  // namespace

SlideView::SlideView()
    : where_(makeLine({}, Look::Muted)),
      title_(makeLine()),
      board_(new Board(tr("Explanation"))),
      picture_(new PictureView),
      cases_(new Board(tr("Cases at this step"))) {
    setLook(this, Look::Panel);
    setMinimumSize(360, 240);
    title_->setAccessibleName(tr("Title of this step"));
    for (QWidget* part : std::initializer_list<QWidget*>{where_, title_, board_, picture_, cases_})
        part->setParent(this);
    for (const Board* board : {board_, cases_}) connect(board, &Board::linkChosen, this, &SlideView::linkChosen);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Slide"));
}

void SlideView::setSlide(teach::Slide slide, const std::vector<std::string>& classes) {
    title_->setText(toQString(slide.title));
    where_->setText(toQString(slide.where));
    isMostlyPicture_ = slide.formulas.empty() && slide.figures.lines.empty() && slide.cases.lines.empty();
    picture_->setPicture(std::move(slide.picture), classes);
    if (board_->hasFocus() || cases_->hasFocus()) setFocus();
    cases_->setHidden(slide.cases.lines.empty());
    cases_->setSlide({.figures = std::move(slide.cases)}, classes);
    board_->setSlide(std::move(slide), classes);
    arrange();
}

void SlideView::setSuggestions(const std::vector<teach::Suggestion>& suggestions) {
    if (suggestions_ != nullptr) {
        if (suggestions_->isAncestorOf(focusWidget())) setFocus();
        suggestions_->hide();
        std::exchange(suggestions_, nullptr)->deleteLater();
    }
    if (suggestions.empty()) return;
    suggestions_ = new QWidget(this);
    auto* row = new QHBoxLayout(suggestions_);
    row->setContentsMargins(3, 6, 0, 0);
    row->addWidget(makeLabel(tr("Try"), Look::Muted));
    for (const teach::Suggestion& suggestion : suggestions) {
        const QString label = declaredText(suggestion.label);
        auto* button = new QPushButton(literalCaption(label));
        describe(*button, label, tr("Change the settings to %1, and start the lesson again").arg(label));
        connect(button, &QPushButton::clicked, this, [this, suggestion] { Q_EMIT suggestionChosen(suggestion); });
        row->addWidget(button);
    }
    row->addStretch();
    suggestions_->show();
}

void SlideView::setTypeScale(double scale) {
    scale_ = scale;
    arrange();
}

int SlideView::typePixels() const {
    return qRound(scale_ * std::max(14.0, std::min(width() / 60.0, height() / 30.0)));
}

void SlideView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

// A new style sheet resets the labels' fonts, once it has reached them too.
void SlideView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        QMetaObject::invokeMethod(this, [this] { arrange(); }, Qt::QueuedConnection);
}

// By hand, since every size follows from the type's, and the type's from the view's.
void SlideView::arrange() {
    const int type = typePixels();
    const int margin = qRound(type / scale_ * 0.9);
    QRect left = rect().adjusted(margin, margin * 2 / 3, -margin, -margin * 2 / 3);
    QRect right = left;
    if (!picture_->picture().cards.empty())
        left.setWidth(left.width() * (isMostlyPicture_ && suggestions_ == nullptr ? 33 : 49) / 100);
    right.setLeft(left.right() + margin);

    where_->setFont(uiFont(qRound(0.85 * type)));
    title_->setFont(uiFont(qRound(1.35 * type), QFont::DemiBold));
    for (QLabel* line : {where_, title_}) {
        line->setGeometry(left.left() + 3, left.top(), left.width() - 3, line->fontMetrics().height() + type / 6);
        left.setTop(line->geometry().bottom() + 1);
    }
    left.setTop(left.top() + type / 4);
    const bool mayShrink = scale_ <= 1;
    board_->setType(type, mayShrink);
    if (suggestions_ != nullptr) {
        const int height = suggestions_->sizeHint().height();
        left.setHeight(std::min(left.height() - height, board_->wantedHeight(left.width())));
        suggestions_->setGeometry(left.left(), left.bottom() + 1, left.width(), height);
    }
    board_->setGeometry(left);

    if (!cases_->isHidden()) {
        cases_->setType(qRound(0.85 * type), mayShrink);
        const int most = right.height() * percentForCases(picture_->picture()) / 100;
        const int height = std::min(cases_->wantedHeight(right.width()), most);
        cases_->setGeometry(right.left(), right.bottom() + 1 - height, right.width(), height);
        right.setBottom(right.bottom() - height - type / 4);
    }
    picture_->setGeometry(right);
    picture_->setType(type);
}

}  // namespace coppice
