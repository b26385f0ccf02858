#pragma once

#include <QVariantAnimation>
#include <QWidget>

#include "widgets/teach/staging.h"

namespace coppice {

// A lesson's tree, with a dot for each case. Cards and dots glide from one picture to the next.
class PictureView : public QWidget {
    Q_OBJECT

public:
    PictureView();

    void setPicture(teach::Picture picture, const std::vector<std::string>& classes);
    void setType(int pixels);
    const teach::Picture& picture() const { return picture_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;

private:
    void restage();
    // Where everything is at this moment of the glide.
    Staging now() const;
    QString describe(const teach::Card& card) const;

    teach::Picture picture_;
    std::vector<std::string> classes_;
    int pixels_ = 16;
    Staging staging_;
    // Where the last picture had its cards and dots, by id and by row.
    std::map<NodeId, QRectF> oldCards_;
    std::multimap<Row, Staging::Spot> oldSpots_;
    QVariantAnimation glide_;
};

}  // namespace coppice
