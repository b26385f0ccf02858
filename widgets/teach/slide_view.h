#pragma once

#include <QWidget>

#include "core/teach/lesson.h"

class QLabel;

namespace coppice {

class Board;
class PictureView;

// One slide of any lesson: words and figures at the left, the tree and the cases at the right. The type grows with
// the view.
class SlideView : public QWidget {
    Q_OBJECT

public:
    SlideView();

    void setSlide(teach::Slide slide, const std::vector<std::string>& classes);
    // Offers other settings, as buttons under the words.
    void setSuggestions(const std::vector<teach::Suggestion>& suggestions);
    // 1 is the usual size for the view's own.
    void setTypeScale(double scale);
    int typePixels() const;

Q_SIGNALS:
    void linkChosen(const coppice::teach::Link& link);
    void suggestionChosen(const coppice::teach::Suggestion& suggestion);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void arrange();

    QLabel* where_;
    QLabel* title_;
    Board* board_;
    PictureView* picture_;
    Board* cases_;
    QWidget* suggestions_ = nullptr;
    double scale_ = 1;
    bool isMostlyPicture_ = false;
};

}  // namespace coppice
