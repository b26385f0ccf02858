#include "widgets/teach/projector.h"

#include <QKeyEvent>
#include <QScreen>
#include <QVBoxLayout>

#include "widgets/common/controls.h"

namespace coppice {

Projector::Projector(QWidget* page) : page_(page), screen_(new QWidget(this, Qt::Window)) {
    makeColumn(this)->addWidget(page);
    makeColumn(screen_);
    screen_->setWindowTitle(tr("Lesson"));
    setFocusProxy(page);
    for (QWidget* watched : {page_, screen_}) watched->installEventFilter(this);
}

void Projector::setFullScreen(bool fills) {
    if (fills == isProjecting()) return;
    QWidget* holder = fills ? screen_ : this;
    holder->layout()->addWidget(page_);
    page_->show();
    if (fills) {
        screen_->setGeometry(screen()->geometry());  // the screen that the main window is on
        screen_->showFullScreen();
    } else {
        screen_->hide();
    }
    holder->activateWindow();
    page_->setFocus();
}

bool Projector::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (watched == screen_) {
        const bool isEscape = type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
        if (isEscape || type == QEvent::Close) setFullScreen(false);
    } else if (type == QEvent::Show || type == QEvent::Hide) {
        // Queued, since the page may be hiding because its window is being destroyed.
        QMetaObject::invokeMethod(
            this,
            [this] {
                Q_EMIT changed();
                if (page_->isVisible()) Q_EMIT shown();
            },
            Qt::QueuedConnection);
    }
    return false;
}

}  // namespace coppice
