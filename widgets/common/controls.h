#pragma once

#include <QStackedWidget>
#include <QString>

#include "core/data/schema.h"
#include "widgets/style/theme.h"

class QAction;
class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QTableView;
class QVBoxLayout;

namespace coppice {

constexpr int kPanelMargin = 14;

// Gives a control the name that a screen reader speaks, and its tooltip.
void describe(QWidget& control, const QString& name, const QString& help);

// A label that never takes its text for markup.
QLabel* makeLabel(const QString& text = {}, Look look = Look::Plain);
// The same, wrapping to any width that it is given.
QLabel* makeParagraph(const QString& text = {}, Look look = Look::Plain);
// The same on one line, which ends in an ellipsis where there is no room.
QLabel* makeLine(const QString& text = {}, Look look = Look::Plain);
// A combo box that long items do not widen.
QComboBox* makeComboBox(int characters = 8);
// A button that triggers an action, and follows its tooltip and whether it is enabled.
QPushButton* makeButton(QAction& action, const QString& text, Look look = Look::Plain);
// The same for an action that is on or off.
QCheckBox* makeCheckBox(QAction& action, const QString& text);
// A top-to-bottom layout with no margins or gaps.
QVBoxLayout* makeColumn(QWidget* owner);
// Sets a table up to show whole rows of set heights, which stays quick with millions of them.
void showAsRows(QTableView& table);
int tableRowHeight(const QTableView& table, int lines);
// A class's colour as the decoration of a cell.
QPixmap classDot(Code label);

// Shows its content or, while there is nothing to show, what to do next.
class AdvisedPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit AdvisedPanel(QWidget* content);

    // With none, the content is shown.
    void setAdvice(const QString& advice);

private:
    QLabel* advice_;
};

}  // namespace coppice
