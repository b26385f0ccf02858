#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "core/project/project_file.h"
#include "core/project/scoring.h"
#include "tests/support/files.h"

namespace coppice::test {
namespace {

std::set<std::string> linesIn(const std::filesystem::path& file) {
    std::set<std::string> lines;
    std::istringstream text(contentsOf(file));
    for (std::string line; std::getline(text, line);) lines.insert(line.substr(0, line.find_last_not_of(',') + 1));
    return lines;
}

// Each project has the answers that its release gave beside it. These files never change.
TEST(ReleasedProjects, OpenWholeAndGiveTheSameAnswers) {
    const ScratchFolder scratch;
    std::filesystem::copy(sourceFile("tests/data/released"), scratch / "all", std::filesystem::copy_options::recursive);
    int projects = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch / "all")) {
        std::filesystem::path file = entry.path();
        if (file.extension() != ".coppice") continue;
        SCOPED_TRACE(file);
        ++projects;
        const OpenedProject opened = openProject(file);
        ASSERT_EQ(opened.data, DataState::Present);

        const auto before = linesIn(file);
        saveProject(opened.project, file.replace_extension(".again"));
        EXPECT_TRUE(std::ranges::includes(linesIn(file), before));

        std::string answers;
        const auto cases =
            opened.project.source.file.empty() ? file.replace_extension(".csv") : opened.project.source.file;
        scoreFile(opened.project, cases, {}, [&](std::string_view piece) { answers += piece; });
        EXPECT_EQ(answers, contentsOf(file.replace_extension(".answers")));
    }
    EXPECT_GE(projects, 7);
}

}  // namespace
}  // namespace coppice::test
