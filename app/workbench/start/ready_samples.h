#pragma once

#include <QStringList>
#include <filesystem>
#include <vector>

#include "core/project/project.h"

namespace coppice {

// A table that is ready to open, with the settings that make its point.
struct ReadySample {
    QString name;  // of its copy, without the ending
    QString title;
    QString summary;
    QString credit;
    QStringList tips;
    QString original;     // a resource of the program, or a file of the weka package
    QString hierarchies;  // a resource, if it has any
    std::string preset = "auto";
    std::vector<std::pair<std::string, Role>> roles;

    bool isBuiltIn() const { return original.startsWith(u':'); }
};

std::vector<ReadySample> readySamples();

// A project points to its data, which must outlast this version of the program and the place where it is installed. So
// a sample is read from a copy under the user's data folder. A copy that differs is left for the projects that use it.
// These throw Error.
std::filesystem::path copyOfSample(const ReadySample& sample, const QString& dataFolder);
Project openSample(const ReadySample& sample, const QString& dataFolder, const Job& job = {});

bool isSampleCopy(const std::filesystem::path& file);

// What to do about the real data sets, if they are not installed.
QString adviceWithoutWeka();

}  // namespace coppice
