#include "widgets/start/start_page.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <memory>

#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kCardsAcross = 4;
constexpr int kSideWidth = 270;

// A button of several lines. Enter presses it too.
class Tile : public QAbstractButton {
public:
    Tile(const QString& title, const QString& help) : title_(title) {
        setText(literalCaption(title));
        describe(*this, title, help);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return click();
        QAbstractButton::keyPressEvent(event);
    }

    void paintGround(QPainter& painter, const QColor& fill, const QColor& edge) const {
        const Theme& theme = currentTheme();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? theme.accent : edge);
        painter.setBrush(hasFocus() || isDown() ? theme.selection : underMouse() ? theme.hover : fill);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }

    static void paintLine(QPainter& painter, const QRect& room, const QString& line, const QFont& font,
                          const QColor& color) {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(room, Qt::TextSingleLine, QFontMetrics(font).elidedText(line, Qt::ElideMiddle, room.width()));
    }

    const QString& title() const { return title_; }

private:
    QString title_;
};

class SampleTile : public Tile {
public:
    explicit SampleTile(const StartPage::Card& card)
        : Tile(card.title, card.help), text_(card.text), footnote_(card.footnote) {
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
        setMinimumWidth(150);
        connect(this, &QAbstractButton::clicked, this, card.pressed);
    }

    int heightForWidth(int width) const override {
        const auto heightOf = [width](const QString& words, int pixels) {
            const QRect room(0, 0, width - 2 * kPadding, 0);
            return QFontMetrics(uiFont(pixels)).boundingRect(room, Qt::TextWordWrap, words).height();
        };
        return 2 * kPadding + kTitleHeight + heightOf(text_, 13) + 8 + heightOf(footnote_, 11);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = currentTheme();
        QPainter painter(this);
        paintGround(painter, theme.canvas, theme.border);
        const QRect room = rect().adjusted(kPadding, kPadding, -kPadding, -kPadding);
        paintLine(painter, room, title(), uiFont(14, QFont::DemiBold), theme.accent);
        painter.setFont(uiFont(13));
        painter.setPen(theme.text);
        painter.drawText(room.adjusted(0, kTitleHeight, 0, 0), Qt::TextWordWrap, text_);
        painter.setFont(uiFont(11));
        painter.setPen(theme.muted);
        painter.drawText(room, Qt::TextWordWrap | Qt::AlignBottom, footnote_);
    }

private:
    static constexpr int kPadding = 12;
    static constexpr int kTitleHeight = 23;

    QString text_;
    QString footnote_;
};

class FileTile : public Tile {
public:
    explicit FileTile(const QString& file) : Tile(QFileInfo(file).fileName(), file), folder_(folderLabel(file)) {
        setFixedHeight(42);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintGround(painter, Qt::transparent, Qt::transparent);
        paintLine(painter, rect().adjusted(kIndent, 5, -kIndent, 0), title(), uiFont(13, QFont::Medium),
                  currentTheme().accent);
        paintLine(painter, rect().adjusted(kIndent, 23, -kIndent, 0), folder_, uiFont(11), currentTheme().muted);
    }

private:
    static constexpr int kIndent = 5;

    QString folder_;
};

QLabel* indented(QLabel* label) {
    label->setIndent(5);
    return label;
}

}  // namespace

StartPage::StartPage(QWidget* parent)
    : QScrollArea(parent), buttons_(new QVBoxLayout), recent_(new QVBoxLayout), groups_(new QVBoxLayout) {
    setAccessibleName(tr("Start page"));
    setFocusPolicy(Qt::NoFocus);
    QLabel* heading = makeParagraph(tr("Drop a table of cases here"));
    heading->setStyleSheet("font-size: 19px; font-weight: 600");
    auto* side = new QWidget;
    side->setFixedWidth(kSideWidth);
    QVBoxLayout* column = makeColumn(side);
    column->setSpacing(8);
    column->addWidget(indented(heading));
    column->addWidget(indented(makeParagraph(
        tr("One row for each case and one column for each attribute. Coppice grows a first tree at once."),
        Look::Muted)));
    column->addLayout(buttons_);
    column->addSpacing(14);
    column->addWidget(indented(makeLabel(tr("Recent"), Look::Heading)));
    column->addLayout(recent_);
    column->addStretch();
    buttons_->setContentsMargins(0, 6, 0, 0);
    buttons_->setSpacing(5);
    recent_->setSpacing(0);
    groups_->setSpacing(4);
    groups_->addStretch();

    auto* sheet = new QWidget;
    sheet->setMaximumWidth(1300);
    auto* across = new QHBoxLayout(sheet);
    across->setContentsMargins(24, 20, 28, 4);
    across->setSpacing(30);
    across->addWidget(side);
    across->addLayout(groups_, 1);
    auto* page = new QWidget;
    auto* centred = new QGridLayout(page);
    centred->setContentsMargins({});
    centred->setSpacing(0);
    centred->addWidget(sheet, 1, 1);
    for (const int edge : {0, 2}) {
        centred->setColumnStretch(edge, 1);
        centred->setRowStretch(edge, 1 + edge);
    }
    centred->setColumnStretch(1, 1000);
    setWidget(page);
    setWidgetResizable(true);
}

void StartPage::addButton(QPushButton* button) {
    buttons_->addWidget(button, 0, Qt::AlignLeft);
}

QLabel* StartPage::addCards(const QString& heading, const std::vector<Card>& cards) {
    auto* group = new QWidget;
    QVBoxLayout* column = makeColumn(group);
    column->setContentsMargins(0, 4, 0, 12);
    column->setSpacing(4);
    QLabel* remark = makeParagraph({}, Look::Muted);
    remark->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 5, 0, 0);
    grid->setSpacing(10);
    column->addWidget(makeLabel(heading, Look::Heading));
    column->addWidget(remark);
    column->addLayout(grid);
    for (int at = 0; at < kCardsAcross; ++at) grid->setColumnStretch(at, 1);
    for (int at = 0; at < std::ssize(cards); ++at)
        grid->addWidget(new SampleTile(cards[at]), at / kCardsAcross, at % kCardsAcross);
    groups_->insertWidget(groups_->count() - 1, group);
    return remark;
}

void StartPage::setRecent(const QStringList& files) {
    while (const std::unique_ptr<QLayoutItem> old{recent_->takeAt(0)}) {
        old->widget()->hide();
        old->widget()->deleteLater();
    }
    if (files.empty())
        recent_->addWidget(indented(makeParagraph(tr("Projects and tables that you open will be here."), Look::Muted)));
    for (const QString& file : files) {
        auto* tile = new FileTile(file);
        connect(tile, &QAbstractButton::clicked, this, [this, file] { Q_EMIT fileRequested(file); });
        recent_->addWidget(tile);
    }
}

QString folderLabel(const QString& file) {
    const QString folder = QFileInfo(file).path();
    const QString home = QDir::homePath();
    return (folder + u'/').startsWith(home + u'/') ? u'~' + folder.mid(home.size()) : folder;
}

}  // namespace coppice
