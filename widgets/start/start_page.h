#pragma once

#include <QScrollArea>
#include <QStringList>
#include <functional>
#include <vector>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace coppice {

// The ways to begin, the files used lately, and groups of samples.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    struct Card {
        QString title;
        QString text;
        QString footnote;
        QString help;
        std::function<void()> pressed;
    };

    explicit StartPage(QWidget* parent = nullptr);

    // Under those added before.
    void addButton(QPushButton* button);
    // Returns a label under the heading, for a remark on the group.
    QLabel* addCards(const QString& heading, const std::vector<Card>& cards);
    // Whole paths, newest first.
    void setRecent(const QStringList& files);

Q_SIGNALS:
    void fileRequested(const QString& file);

private:
    QVBoxLayout* buttons_;
    QVBoxLayout* recent_;
    QVBoxLayout* groups_;
};

// The folder that a file is in, with "~" for the user's own.
QString folderLabel(const QString& file);

}  // namespace coppice
