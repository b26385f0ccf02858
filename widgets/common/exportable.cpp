#include "widgets/common/exportable.h"

#include <QContextMenuEvent>
#include <QCoreApplication>
#include <QPushButton>

#include "widgets/common/controls.h"

namespace coppice {

QPushButton* makeExportButton(QWidget& exportable) {
    auto* button = new QPushButton(QCoreApplication::translate("Exportable", "Save or copy"), &exportable);
    describe(*button, button->text(), QCoreApplication::translate("Exportable", "Take this out as a file, or copy it"));
    setLook(button, Look::Link);
    QObject::connect(button, &QPushButton::clicked, &exportable, [button, &exportable] {
        QContextMenuEvent request(QContextMenuEvent::Other, exportable.rect().center(),
                                  button->mapToGlobal(button->rect().bottomLeft()));
        QCoreApplication::sendEvent(&exportable, &request);
    });
    return button;
}

}  // namespace coppice
