#pragma once

#include <QString>

class QLabel;
class QWidget;

namespace coppice {

// A chart or table under its title, above a line that says how to read it. A table gets its export button here.
QWidget* titled(const QString& title, QWidget* content, QLabel* help = nullptr);
QWidget* titled(const QString& title, QWidget* content, const QString& help);

}  // namespace coppice
