#include "core/export/formats.h"

#include <fmt/core.h>

#include <array>

#include "core/base/words.h"
#include "core/export/walk.h"
#include "core/export/writers.h"
#include "core/model/joint.h"
#include "core/model/null_leaves.h"

namespace coppice {

namespace {

Confusion withRefusalsAsClass(const Confusion& confusion) {
    const Code none = confusion.classCount();
    Confusion wider(none + 1);
    for (Code actual = 0; actual < none; ++actual) {
        for (Code given = 0; given < none; ++given) wider.add(actual, given, confusion.at(actual, given));
        wider.add(actual, none, confusion.refused(actual));
    }
    return wider;
}

}  // namespace

std::string ExportFormat::write(const ExportSubject& subject, const Job& job) const {
    if (Model plain = withRefusalsAsClass(subject.model); !plain.tree().isSameAs(subject.model.tree())) {
        ExportSubject changed = subject;
        changed.model = std::move(plain);
        changed.validationCounts.reset();  // which are by the places of the other tree
        changed.validationClasses.clear();
        for (auto& [title, confusion] : changed.scores) confusion = withRefusalsAsClass(confusion);
        return write(changed, job);
    }
    if (const Attribute* partial = exporting::mixedInput(subject.model); partial != nullptr && !isDocument) {
        throw Error(
            say("{} cannot give this model's answers, because it mixes those for a partial value of \"{}\". "
                "Grow it with “Mix partial values” off (--mix-partial no), and it predicts such a value as unknown.",
                label, partial->name));
    }
    const bool isJoint = subject.model.treePredicts() && hasJoint(subject.model.tree());
    const auto refuse = [&](std::string_view why) {
        throw Error(say("{} cannot give this model's answers, because {}. SQL and Python can.", label, why));
    };
    if (subject.model.ensemble() != nullptr && !addsVotes) refuse(words("it adds up the votes of several trees"));
    if (isJoint && joints == Joints::None)
        refuse(words("each cell of a decision table tests one attribute, and this tree has tests that read several"));
    if (isJoint && joints != Joints::All && hasJoint(subject.model.tree(), Joint::Kind::Sum))
        refuse(words("it tests weighted sums, which must be added exactly as Coppice adds them"));
    if (const auto reason = exporting::reasonToVote(subject.model); reason && !addsVotes) {
        const std::string refusal =
            say("{} cannot give this model's answers, because {}. SQL and Python can.", label, *reason);
        if (isJoint || subject.model.predictsNumber()) throw Error(refusal);  // no rule set could take its place
        throw NeedsRules(refusal);
    }
    return writer(subject, job);
}

std::span<const ExportFormat> exportFormats() {
    using namespace exporting;
    static constexpr std::array<ExportFormat, 12> kAll{{
        {.name = "text",
         .label = "Rules as text",
         .ending = "txt",
         .writer = writeText,
         .addsVotes = true,
         .showsValidation = true,
         .isDocument = true},
        {.name = "html",
         .label = "HTML report",
         .ending = "html",
         .writer = writeHtml,
         .addsVotes = true,
         .showsValidation = true,
         .isDocument = true},
        {.name = "csv", .label = "CSV decision table", .ending = "csv", .writer = writeCsv, .showsValidation = true},
        {.name = "dot",
         .label = "Graphviz",
         .ending = "dot",
         .writer = writeDot,
         .addsVotes = true,
         .isDocument = true},
        {.name = "json",
         .label = "JSON",
         .ending = "json",
         .writer = writeJson,
         .addsVotes = true,
         .showsValidation = true},
        {.name = "sql", .label = "SQL", .ending = "sql", .writer = writeSql, .addsVotes = true},
        {.name = "python", .label = "Python", .ending = "py", .writer = writePython, .addsVotes = true},
        {.name = "c",
         .label = "C",
         .ending = "c",
         .writer = writeC,
         .takesSeconds = true,
         .joints = ExportFormat::Joints::Logic},
        {.name = "pmml",
         .label = "PMML 4.4",
         .ending = "pmml",
         .writer = writePmml,
         .takesSeconds = true,
         .joints = ExportFormat::Joints::Logic},
        {.name = "dmn", .label = "DMN 1.3", .ending = "dmn", .writer = writeDmn, .joints = ExportFormat::Joints::None},
        {.name = "clips",
         .label = "CLIPS",
         .ending = "clp",
         .writer = writeClips,
         .takesSeconds = true,
         .joints = ExportFormat::Joints::Logic},
        {.name = "prolog",
         .label = "Prolog",
         .ending = "pl",
         .writer = writeProlog,
         .takesSeconds = true,
         .joints = ExportFormat::Joints::Logic},
    }};
    return kAll;
}

const ExportFormat& exportFormatNamed(std::string_view name) {
    std::string names;
    for (const ExportFormat& format : exportFormats()) {
        if (format.name == name) return format;
        names += fmt::format(" {}", format.name);
    }
    throw Error(say("There is no export format named \"{}\". There are:{}.", name, names));
}

}  // namespace coppice
