#pragma once

#include <QTableView>
#include <memory>

#include "core/evaluate/scores.h"
#include "widgets/common/exportable.h"

namespace coppice {

// Cases by true class, down, and predicted class, across, with the share of each true class that is right.
class ConfusionView : public QTableView, public Exportable {
    Q_OBJECT

public:
    explicit ConfusionView(QWidget* parent = nullptr);

    void setConfusion(std::shared_ptr<const Schema> schema, Confusion confusion);
    std::optional<ResultTable> tableToExport() const override;

private:
    class Cells;
    Cells* cells_;
};

}  // namespace coppice
