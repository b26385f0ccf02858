#include "core/base/words.h"

#include <gmock/gmock.h>

#include <clocale>
#include <cstdlib>

#include "core/model/wording.h"
#include "core/project/exporting.h"
#include "core/project/figures.h"
#include "core/project/project_file.h"
#include "tests/support/files.h"
#include "tests/support/process.h"
#include "tests/support/projects.h"
#include "tests/support/sqlite.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

// Speaks a language that is made by the real tools, while it lives.
class Speaking {
public:
    explicit Speaking(std::string_view catalogue) {
        std::filesystem::create_directories(folder_ / "xx/LC_MESSAGES");
        outputOf({"msgfmt", folder_.write("xx.po", catalogue), "-o", folder_ / "xx/LC_MESSAGES/coppice.mo"});
        setenv("LANGUAGE", "xx", 1);
        std::setlocale(LC_MESSAGES, "C.UTF-8");
        useTranslations(folder_ / "");
    }
    ~Speaking() {
        unsetenv("LANGUAGE");
        std::setlocale(LC_MESSAGES, "C");
    }

private:
    ScratchFolder folder_;
};

constexpr std::string_view kCatalogueHead = R"(msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"
)";

// Every sentence of the core, between marks.
std::string markedCatalogue() {
    const ScratchFolder folder;
    outputOf({sourceFile("scripts/extract-sentences"), folder / "all.pot"});
    outputOf({"msgen", folder / "all.pot", "-o", folder / "english.po"});
    return outputOf({"msgfilter", "--keep-header", "-i", folder / "english.po", "sed", "s/.*/«&»/"});
}

TEST(Words, ATranslationMayReorderItsPartsAndASlipFallsBackToEnglish) {
    const Speaking speaking(std::string(kCatalogueHead) + R"(
msgid "{} of {}"
msgstr "von {1}: {0}"

msgid "Row {}"
msgstr "Zeile {"

msgid "leaf"
msgid_plural "leaves"
msgstr[0] "Blatt"
msgstr[1] "Blätter"
)");
    EXPECT_EQ(say("{} of {}", 2, 5), "von 5: 2");
    EXPECT_EQ(say("Row {}", 3), "Row 3");
    EXPECT_EQ(counted(1, "leaf", "leaves"), "1 Blatt");
    EXPECT_EQ(counted(4, "leaf", "leaves"), "4 Blätter");
    EXPECT_STREQ(words(""), "");
}

TEST(Words, AnotherLanguageChangesSentencesAndNoAnswers) {
    const Project data = openData(wekaExample("labor"));
    const Model english = grow(data, recipeNamed("c45")).model().model;
    const Speaking speaking(markedCatalogue());

    const Project project = grow(data, recipeNamed("c45"));
    const NamedModel& named = project.model();
    EXPECT_EQ(named.model, english);
    EXPECT_THAT(ruleText(named.model, named.model.tree().size() - 1), HasSubstr("«"));
    EXPECT_THAT(statusTexts(named), testing::Each(HasSubstr("«")));
    EXPECT_THAT(refusalOf([] { openData("absent.csv"); }), HasSubstr("«"));
    EXPECT_EQ(sqlPredictions(exportText(named, exportFormatNamed("sql")), project.table()),
              modelPredictions(english, project.table()));

    const ScratchFolder folder;
    saveProject(project, folder / "saved.coppice");
    EXPECT_EQ(loadProject(folder / "saved.coppice").model(), named);
}

}  // namespace
}  // namespace coppice::test
