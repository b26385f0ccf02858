#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QFileInfo>

#include "app/workbench/shell/dialogs.h"
#include "app/workbench/start/ready_samples.h"
#include "core/base/error.h"
#include "core/learn/presets.h"
#include "core/project/output_file.h"
#include "core/read/hierarchy_file.h"

namespace coppice {
namespace {

constexpr const char* kCopiesFolder = "sample-copies";

std::string bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

}  // namespace

std::filesystem::path copyOfSample(const ReadySample& sample, const QString& dataFolder) {
    const std::string bytes = bytesOf(sample.original);
    if (bytes.empty()) throw Error(adviceWithoutWeka().toStdString());
    const QString name = sample.name + u'.' + QFileInfo(sample.original).suffix();
    for (int version = 1;; ++version) {
        const QDir folder(QString("%1/%2/%3").arg(dataFolder, kCopiesFolder, QString::number(version)));
        const QString copy = folder.absoluteFilePath(name);
        if (!QFile::exists(copy)) {
            folder.mkpath(".");  // if this fails, so does the next step, which says why
            OutputFile output(toPath(copy), {});
            output.write(bytes);
            output.commit();
        } else if (bytesOf(copy) != bytes) {
            continue;
        }
        return toPath(copy);
    }
}

Project openSample(const ReadySample& sample, const QString& dataFolder, const Job& job) {
    ReadOptions options;
    for (const auto& [column, role] : sample.roles) options.columns[column].role = role;
    Project project = openData(copyOfSample(sample, dataFolder), options, job.silent());
    if (!sample.hierarchies.isEmpty()) {
        const HierarchyFile file = parseHierarchies(bytesOf(sample.hierarchies), project.schema());
        for (const auto& [attribute, hierarchy] : file.columns)
            options.columns[project.schema()[attribute].name].hierarchy = hierarchy;
        project = withReadOptions(project, options, job.silent());
    }
    return grow(project, {sample.preset, presetNamed(sample.preset).options}, job);
}

bool isSampleCopy(const std::filesystem::path& file) {
    return file.parent_path().parent_path().filename() == kCopiesFolder;
}

QString adviceWithoutWeka() {
    return QCoreApplication::translate(
        "Samples", "The real data sets come from the package “weka”, which is not installed: sudo apt install weka");
}

}  // namespace coppice
