#include "widgets/teach/board.h"

#include <QEvent>
#include <QScrollBar>
#include <cmath>

#include "widgets/style/theme.h"
#include "widgets/teach/slide_html.h"

namespace coppice {

Board::Board(const QString& name) {
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setFocusPolicy(Qt::TabFocus);  // its frame shows the focus, and would distract a class
    setContextMenuPolicy(Qt::NoContextMenu);
    setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& address) {
        const teach::Link link = *slide_.figures.lines.at(address.path().toUInt()).link;  // the slide may be replaced
        Q_EMIT linkChosen(link);
    });
}

void Board::setSlide(teach::Slide slide, const std::vector<std::string>& classes) {
    slide_ = std::move(slide);
    classes_ = classes;
    rewrite();
}

void Board::setType(int pixels, bool mayShrink) {
    if (pixels == pixels_ && mayShrink == mayShrink_) return;
    pixels_ = pixels;
    mayShrink_ = mayShrink;
    rewrite();
}

int Board::wantedHeight(int width) const {
    QTextDocument page;
    fill(page, pixels_, width - 2 * frameWidth());
    return static_cast<int>(std::ceil(page.size().height())) + 2 * frameWidth() + 2;
}

void Board::fill(QTextDocument& page, int pixels, int width) const {
    page.setDefaultFont(uiFont(pixels));
    page.setDocumentMargin(0);
    page.setHtml(slideHtml(slide_, classes_, pixels));
    page.setTextWidth(width);
}

void Board::rewrite() {
    writtenFor_ = size();
    const QSize room = contentsRect().size();
    // The first size at which all fits or, failing that, one at which only the height does not.
    int pixels = mayShrink_ ? 0 : pixels_;
    int narrowEnough = 0;
    for (const double share : {1.0, 0.92, 0.84, 0.76}) {
        if (pixels > 0) break;
        QTextDocument page;
        const int tried = qRound(pixels_ * share);
        fill(page, tried, room.width());
        if (page.size().width() > room.width()) continue;
        if (page.size().height() <= room.height()) pixels = tried;
        if (narrowEnough == 0 && share < 0.9) narrowEnough = tried;
    }
    if (pixels == 0) pixels = narrowEnough > 0 ? narrowEnough : qRound(pixels_ * 0.76);
    fill(*document(), pixels, viewport()->width());
    moveCursor(QTextCursor::Start);
    verticalScrollBar()->setValue(0);
}

void Board::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (size() != writtenFor_) rewrite();
}

void Board::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::FontChange) rewrite();
}

}  // namespace coppice
