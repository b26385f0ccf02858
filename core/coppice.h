#pragma once

// All that docs/library.md describes.
#include "core/base/error.h"
#include "core/data/cases.h"
#include "core/evaluate/cross_validation.h"
#include "core/learn/learn.h"
#include "core/learn/presets.h"
#include "core/model/predict.h"
#include "core/project/exporting.h"
#include "core/project/project_file.h"
#include "core/read/read.h"
