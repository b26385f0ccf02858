#pragma once

#include <QStringList>

#include "core/project/region_study.h"

namespace coppice {

// What a plot shows and what it leaves out, a paragraph for each point. It names at most so many held attributes.
QStringList regionNotes(const RegionStudy& study, int mostHeld);

}  // namespace coppice
