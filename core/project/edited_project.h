#pragma once

#include "core/project/kept_deal.h"
#include "core/project/project.h"
#include "core/project/table_edits.h"

// What the operations of data_editing.h share.
namespace coppice {

// A copy to change.
TableEdits editsOf(const Project& project);

// The project with these edits in place of its own, and fresh counts in every model.
Renewal withEdits(Project project, TableEdits edits, const Job& job, const RowChange& change = {});

// The project's source, ready to give its file's own cells from memory.
DataSource editableSource(const Project& project, const Job& job);

}  // namespace coppice
