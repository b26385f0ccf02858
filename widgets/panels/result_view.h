#pragma once

#include <QTableView>

#include "widgets/common/exportable.h"

namespace coppice {

// A table of results. Copy takes the whole of it.
class ResultView : public QTableView, public Exportable {
    Q_OBJECT

public:
    explicit ResultView(const QString& name, QWidget* parent = nullptr);

    void setTable(ResultTable table);
    const ResultTable& table() const;
    std::optional<ResultTable> tableToExport() const override;

Q_SIGNALS:
    void rowPicked(int row);

protected:
    bool event(QEvent* event) override;

private:
    class Rows;
    Rows* rows_;
};

void copyToClipboard(const ResultTable& table);

}  // namespace coppice
