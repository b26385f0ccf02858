#include "widgets/evaluate/titled.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "widgets/common/controls.h"
#include "widgets/common/exportable.h"

namespace coppice {

QWidget* titled(const QString& title, QWidget* content, QLabel* help) {
    auto* whole = new QWidget;
    auto* top = new QHBoxLayout;
    QLabel* heading = makeLabel(title, Look::Heading);
    heading->setMinimumHeight(26);  // that of the button, so that titles side by side are level
    top->addWidget(heading, 1);
    QVBoxLayout* column = makeColumn(whole);
    column->setSpacing(6);
    column->addLayout(top);
    column->addWidget(content, 1);
    if (help) column->addWidget(help);
    if (content->inherits("QTableView") && dynamic_cast<Exportable*>(content))
        top->addWidget(makeExportButton(*content));
    return whole;
}

QWidget* titled(const QString& title, QWidget* content, const QString& help) {
    return titled(title, content, makeParagraph(help, Look::Muted));
}

}  // namespace coppice
