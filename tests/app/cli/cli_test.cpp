#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "core/data/targets.h"
#include "core/learn/options.h"
#include "core/project/data_editing.h"
#include "core/project/hierarchy_study.h"
#include "core/project/project_file.h"
#include "core/read/read.h"
#include "tests/support/files.h"
#include "tests/support/intermediates.h"
#include "tests/support/sqlite.h"
#include "tests/support/workbooks.h"

namespace coppice {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using test::contentsOf;
using testing::HasSubstr;
using testing::StartsWith;

struct Result {
    int status = 0;
    std::string out;
    std::string err;
};

// Runs the real program in a folder that holds weather.csv and credit.arff.
class CommandLine : public testing::Test {
protected:
    CommandLine() {
        fs::copy_file(test::sourceFile("resources/samples/weather.csv"), folder / "weather.csv");
        fs::copy_file(test::wekaExample("credit-g"), folder / "credit.arff");
    }

    Result run(std::string_view arguments) const {
        const std::string line =
            fmt::format("cd '{}' && '{}' >out 2>err {}", (folder / "").string(), COPPICE_PROGRAM, arguments);
        const int status = std::system(line.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contentsOf(folder / "out"), contentsOf(folder / "err")};
    }

    std::string output(std::string_view arguments) const {
        const Result result = run(arguments);
        EXPECT_EQ(result.status, 0) << arguments << ": " << result.err;
        return result.out;
    }

    json report(const std::string& arguments) const { return json::parse(output(arguments + " --json")); }

    std::string failure(std::string_view arguments) const {
        const Result result = run(arguments);
        EXPECT_THAT(result.status, testing::AnyOf(1, 2)) << arguments;
        EXPECT_EQ(result.out, "");
        return result.err;
    }

    test::ScratchFolder folder;
};

TEST_F(CommandLine, ComparesPresetsAndSavedSettingsOnTheFoldsOfEvaluate) {
    output("grow credit.arff --preset c45 --max-depth 1 -o =stump.coppice");
    const json compared = report("compare credit.arff id3 c45 =stump.coppice --folds 3 --seed 4 --against c45");
    EXPECT_EQ(compared["reference"], "C4.5");
    EXPECT_NEAR(compared["baseline"]["error"], 0.3, 1e-12);
    ASSERT_EQ(compared["methods"].size(), 3);
    EXPECT_EQ(compared["methods"][1]["accuracy"],
              report("evaluate credit.arff --preset c45 --folds 3 --seed 4")["accuracy"]);
    EXPECT_EQ(compared["methods"][0]["losses"].size(), 3);
    EXPECT_LE(compared["methods"][2]["size"], 4);
    EXPECT_THAT(output("compare weather.csv id3 =stump.coppice --csv"), HasSubstr("\n'=stump: C4.5,0."));
    EXPECT_THAT(output("compare weather.csv id3 id3"), HasSubstr("the same"));
    EXPECT_THAT(failure("compare weather.csv c46"), HasSubstr("no preset named"));
    EXPECT_THAT(failure("compare weather.csv id3 --against cart"), HasSubstr("not among the methods"));
}

TEST_F(CommandLine, RunsTheExperiments) {
    const json curve = report("experiment learning-curve weather.csv --preset id3 --leave-one-out");
    EXPECT_EQ(curve["steps"].back()["cases"], 13);
    EXPECT_NEAR(curve["steps"].back()["unseen"]["error"], 3.0 / 14, 1e-12);
    const json noise =
        report("experiment noise weather.csv --preset id3 --same-cases --levels 0,1 --attribute outlook");
    EXPECT_EQ(noise["steps"][0]["spoiled"]["error"], 0);
    EXPECT_GT(noise["steps"][1]["spoiled_test"]["error"], 0.2);
    EXPECT_THAT(output("experiment unknown weather.csv --runs 2 --csv"), StartsWith("Values hidden,"));
    EXPECT_EQ(report("experiment fills weather.csv")["attributes"].size(), 4);
    EXPECT_THAT(failure("experiment noise weather.csv --levels 20"), HasSubstr("from 0 to 1"));
    EXPECT_THAT(failure("experiment noise weather.csv --attribute nothing"), HasSubstr("no column named"));
}

TEST_F(CommandLine, ComposesATreeWithThoseThatPredictItsInputs) {
    folder.write("shapes.csv", test::shapesWithIntermediates());
    output("grow shapes.csv --preset id3 --target Polygon --ignore Color,Chromatic,Class -o polygon.coppice");
    output("grow shapes.csv --preset id3 --target Chromatic --ignore Shape,Polygon,Class -o chromatic.coppice");
    EXPECT_EQ(report("grow shapes.csv --preset id3 --ignore Shape,Color -o top.coppice")["leaves"], 3);
    for (int run = 0; run < 2; ++run)
        EXPECT_EQ(report("compose top.coppice polygon.coppice chromatic.coppice -o all.coppice")["training_errors"], 0);
    folder.write("new.csv", "Shape,Color\nSquare,Red\nSquare,Gray\n");
    folder.write("labelled.csv", "Polygon,Chromatic\nyes,yes\nyes,no\n");
    EXPECT_EQ(output("predict all.coppice new.csv"), output("predict top.coppice labelled.csv"));
    EXPECT_THAT(failure("compose top.coppice"), HasSubstr("no column that another model predicts"));
    EXPECT_THAT(failure("compose top.coppice polygon.coppice -o polygon.coppice"), HasSubstr("polygon.coppice"));
}

TEST_F(CommandLine, LearnsFromPartialValuesAndReportsRefusalsApart) {
    folder.write("few.csv", "x,class\na,p\na,p\nb,n\nb,n\nc,n\na|b,p\n");
    EXPECT_EQ(report("grow few.csv --preset id3 --partial x -o few.coppice")["leaves"], 3);
    EXPECT_EQ(output("predict few.coppice few.csv"), "prediction\np\np\nn\nn\nn\np\n");
    EXPECT_THAT(failure("export few.coppice --to sql"), HasSubstr("--mix-partial no"));
    EXPECT_THAT(failure("grow few.csv --partial x --items 'x=|'"), HasSubstr("cannot have partial values"));
    // Only one case is c.
    EXPECT_EQ(report("evaluate few.csv --preset id3 --partial x --null-leaves yes --folds 6")["refused"], 1);
}

TEST_F(CommandLine, GrowsScoresAndAppliesARegressionTree) {
    fs::copy_file(test::wekaExample("cpu"), folder / "cpu.arff");
    const json grown = report("grow cpu.arff --preset cart -o cpu.coppice");
    EXPECT_GT(grown["training_r2"], 0.6);
    EXPECT_THAT(output("show cpu.coppice"), HasSubstr("always the mean: RMSE 160"));

    const json folds = report("evaluate cpu.arff");
    EXPECT_NEAR(folds["baseline_rmse"], 160.445, 1e-3);
    EXPECT_LT(folds["rmse"], 130);
    EXPECT_NEAR(report("evaluate cpu.arff --preset cart --test cpu.arff")["rmse"], grown["training_rmse"], 1e-9);
    EXPECT_THAT(output("evaluate cpu.arff"), HasSubstr("always the mean, 106"));

    output("predict cpu.coppice cpu.arff -o given.csv");
    const Table given = readTable(folder / "given.csv").table;
    EXPECT_NEAR(Moments::in(classCounts(given, labelledCases(given))).mean(), 105.622, 1e-3);
    EXPECT_THAT(output("predict cpu.coppice cpu.arff --explain"), HasSubstr("class is about"));
    EXPECT_THAT(failure("predict cpu.coppice cpu.arff --probabilities"), HasSubstr("predicts a number"));
    EXPECT_THAT(failure("grow cpu.arff --prune error-based"), HasSubstr("works only with classes"));
}

TEST_F(CommandLine, WeighsMeasurementCostsAndCountsNullLeaves) {
    folder.write("scans.csv", "scan,look,class\np,p,a\np,p,a\nq,q,b\nq,q,b\nr,r,b\n");
    output("grow scans.csv --preset cls --measurement-cost scan=0.1 -o scans.coppice");
    EXPECT_THAT(output("show scans.coppice"), HasSubstr("look is"));
    EXPECT_THAT(run("grow scans.csv --preset cls --measurement-cost scan=-1").err, HasSubstr("cost of measuring"));
    const json scores = report("evaluate scans.csv --preset id3 --folds 5");
    EXPECT_EQ(scores["null_cases"], 1);
}

TEST_F(CommandLine, TakesHierarchiesOrdersAndBreakPoints) {
    folder.write("sky.txt", "dry\n  sunny\n  overcast\n");
    folder.write("wind.csv", "attribute,parent,child\nwindy,any,true\n");
    const Result result = run("describe weather.csv --hierarchy sky.txt --hierarchy wind.csv");
    EXPECT_THAT(result.out, HasSubstr("3 values in 1 category: dry, sunny, overcast, rain"));
    EXPECT_THAT(result.err, HasSubstr("does not place \"rain\""));
    EXPECT_THAT(output("describe weather.csv --order outlook=rain,overcast"), HasSubstr("rain < overcast < sunny"));
    output("grow credit.arff --breaks age=30,60 --range-names 'age=young,\"mid, life\",old' -o p.coppice");
    EXPECT_THAT(contentsOf(folder / "p.coppice"), HasSubstr(R"("range_names": ["young", "mid, life", "old"])"));

    EXPECT_THAT(failure("describe weather.csv --hierarchy sky.txt --hierarchy sky.txt"), HasSubstr("Two files"));
    EXPECT_THAT(failure("grow weather.csv --hierarchy sky.txt -o sky.txt"), HasSubstr("sky.txt"));
    EXPECT_THAT(failure("describe credit.arff --breaks age=60,30"), HasSubstr("each above the last"));
    EXPECT_THAT(failure("describe credit.arff --breaks purpose=1"), HasSubstr("cannot have break points"));
}

TEST_F(CommandLine, DescribesColumnsAsTheFlagsSay) {
    folder.write("d.csv", "code;a=b;w;kind;note\n1;2.5;1;x;p\n2;;2;y;q\n");
    const json described =
        report("describe d.csv --type code=nominal --role a=b=ignored --weight w --target kind --ignore note");
    EXPECT_EQ(described["rows"], 2);
    EXPECT_EQ(described["columns"][0]["type"], "nominal");
    EXPECT_EQ(described["columns"][1],
              json::parse(R"({"name": "a=b", "type": "numeric", "role": "ignored", "missing": 1})"));
    EXPECT_EQ(described["columns"][2]["role"], "weight");
    EXPECT_EQ(described["columns"][3]["role"], "target");
    EXPECT_THAT(output("describe weather.csv"), HasSubstr("3 values: sunny, overcast, rain\n"));
}

TEST_F(CommandLine, GrowsAndShowsWithoutTheData) {
    json grown = report("grow weather.csv --preset id3 -o w.coppice");
    EXPECT_EQ(grown["leaves"], 5);
    EXPECT_EQ(grown["nodes"], 8);
    EXPECT_EQ(grown["depth"], 2);
    EXPECT_EQ(grown["training_errors"], 0);
    EXPECT_TRUE(grown["seconds"]["load"].is_number() && grown["seconds"]["learn"].is_number());
    grown.erase("seconds");
    EXPECT_EQ(run("show w.coppice").err, "");
    folder.write("weather.csv", "changed");
    EXPECT_THAT(run("show w.coppice").err, HasSubstr("has changed"));
    fs::remove(folder / "weather.csv");
    EXPECT_EQ(report("show w.coppice --model ID3"), grown);
    EXPECT_THAT(output("show w.coppice"), HasSubstr("Outlook is overcast: P (4 cases, 100% right)\n"));
}

TEST_F(CommandLine, EachOptionHasAFlagThatOverridesThePreset) {
    const std::string help = output("grow --help");
    for (const OptionInfo& info : optionInfos()) EXPECT_THAT(help, HasSubstr(fmt::format("--{} ", info.name)));
    for (const ReadSetting& setting : readSettings()) EXPECT_THAT(help, HasSubstr(fmt::format("--{} ", setting.name)));
    EXPECT_EQ(report("grow --max-depth 1 --preset id3 weather.csv")["leaves"], 3);
    EXPECT_EQ(output("grow credit.arff --threads 1"), output("grow credit.arff --threads 3"));
}

TEST_F(CommandLine, PredictsWithProbabilitiesAndReasons) {
    output("grow weather.csv --preset c45 -o w.coppice");
    folder.write("new.csv", "Windy,Humidity,Outlook\ntrue,high,overcast\ntrue,damp,sunny\n");
    const Result plain = run("predict w.coppice new.csv");
    EXPECT_EQ(plain.out, "prediction\nP\nN\n");
    EXPECT_THAT(plain.err, HasSubstr("damp"));
    output("predict w.coppice new.csv --probabilities --explain -o scored.csv");
    EXPECT_THAT(
        contentsOf(folder / "scored.csv"),
        StartsWith("prediction,p(N),p(P),reason\nP,0,1,\"Because Outlook is overcast, Class is P (training: 4 cases, "
                   "100% right).\"\nN,0.6,0.4,\"With Humidity unknown"));
}

TEST_F(CommandLine, PredictsTheExactClassText) {
    folder.write("d.csv", "x,class\n10,\"a, \"\"b\"\"\"\n10,\"a, \"\"b\"\"\"\n20,007\n20,007\n");
    output("grow d.csv --preset id3 -o d.coppice");
    EXPECT_EQ(output("predict d.coppice d.csv"), "prediction\n\"a, \"\"b\"\"\"\n\"a, \"\"b\"\"\"\n007\n007\n");
}

TEST_F(CommandLine, PredictsByTheTrainingSettingsWhereAFileLeavesThemOpen) {
    folder.write("d.csv", "made,class\n01/02/2021,old\n02/02/2021,old\n01/11/2021,new\n02/11/2021,new\n");
    output("grow d.csv --preset id3 --date-order day-first -o d.coppice");
    folder.write("open.csv", "made,x\n01/12/2021,1\n12/01/2021,1\n");
    EXPECT_EQ(output("predict d.coppice open.csv"), "prediction\nnew\nold\n");
    EXPECT_EQ(output("predict d.coppice open.csv --date-order month-first"), "prediction\nold\nnew\n");
    folder.write("shown.csv", "made,x\n01/12/2021,1\n12/31/2021,1\n");
    EXPECT_EQ(output("predict d.coppice shown.csv"), "prediction\nold\nnew\n");

    folder.write("n.csv", "size;class\n1,100;low\n1,200;low\n8,100;high\n8,200;high\n");
    output("grow n.csv --preset id3 --decimal comma -o n.coppice");
    folder.write("open.csv", "size,x\n\"1,300\",a\n");
    EXPECT_EQ(output("predict n.coppice open.csv"), "prediction\nlow\n");
    folder.write("shown.csv", "size,x\n1.300,0.5\n");
    EXPECT_EQ(output("predict n.coppice shown.csv"), "prediction\nlow\n");
    folder.write("opposed.csv", "size,x\n1.300,a\n");
    EXPECT_THAT(failure("predict n.coppice opposed.csv"), HasSubstr("--decimal"));
}

TEST_F(CommandLine, PredictsTheTrainingFileAsItWasRead) {
    folder.write("d.csv", "town:class\nGen\xE8ve:a\nGen\xE8ve:a\nBern:b\nBern:b\n");
    output("grow d.csv --preset id3 --encoding windows-1252 --separator : -o d.coppice");
    EXPECT_EQ(output("predict d.coppice d.csv"), "prediction\na\na\nb\nb\n");
    folder.write("new.csv", "town,x\nGenève,1\nBern,1\n");
    EXPECT_EQ(output("predict d.coppice new.csv"), "prediction\na\nb\n");
}

TEST_F(CommandLine, FlagsForOneColumnAddUpWhateverTheirCase) {
    const json column = report("describe credit.arff --ignore AGE --type age=nominal")["columns"][12];
    EXPECT_EQ(column["role"], "ignored");
    EXPECT_EQ(column["type"], "nominal");
    EXPECT_THAT(failure("describe credit.arff --ignore AGE --target age"), HasSubstr("two roles"));
}

TEST_F(CommandLine, SqlReadsImportedTextAsPredictDoesOrStops) {
    const auto predicted = [&](std::string_view low, std::string_view high, std::string_view rows) {
        folder.write("d.csv", fmt::format("x,class\n{0},low\n{0},low\n{0},low\n{1},high\n{1},high\n", low, high));
        output("grow d.csv --preset id3 -o d.coppice");
        test::Database database;
        database.lastColumn("CREATE TABLE cases (x TEXT)");
        database.lastColumn(fmt::format("INSERT INTO cases VALUES {}", rows));
        return database.lastColumn(output("export d.coppice --to sql"));
    };
    using testing::ElementsAre;
    EXPECT_THAT(predicted("1", "5", "(' 9 '), ('Inf'), ('-inf'), (''), ('#DIV/0!')"),
                ElementsAre("high", "high", "low", "low", "low"));
    EXPECT_THAT(predicted("2021-01-01", "2021-09-01", "(' 2021-10-01 '), ('now'), ('')"),
                ElementsAre("high", "low", "low"));
    EXPECT_THAT(predicted("false", "true", "('TRUE'), ('False')"), ElementsAre("high", "low"));
    EXPECT_THAT(predicted("007", "7", "('7.0'), ('007')"), ElementsAre("high", "low"));

    const auto stops = [](const char* cause) { return testing::ThrowsMessage<std::runtime_error>(HasSubstr(cause)); };
    EXPECT_THAT([&] { predicted("1", "5", "('9,5')"); }, stops("\"x\" needs numbers such as 1234.5, but holds 9,5"));
    EXPECT_THAT([&] { predicted("2021-01-01", "2021-09-01", "('30/10/2021')"); }, stops("needs dates"));
    EXPECT_THAT([&] { predicted("2021-01-01", "2021-09-01", "('44289')"); }, stops("needs dates"));
}

TEST_F(CommandLine, EvaluatesByFoldsAFoldFileOrATestFile) {
    const json folds = report("evaluate credit.arff --folds 5");
    EXPECT_EQ(folds["cases"], 1000);
    EXPECT_EQ(folds["baseline_accuracy"], 0.7);
    EXPECT_NEAR(folds["accuracy"], 0.73, 0.04);

    folder.write("d.csv", "x,class\na,p\nb,q\na,p\nb,q\na,q\nb,\n");
    folder.write("folds", "7\n7\n3\n3\n9\n9\n");
    EXPECT_EQ(report("evaluate d.csv --preset id3 --fold-file folds")["errors"], 1);
    folder.write("saved.csv", "\uFEFFfold\r\n7\r\n7\r\n3\r\n3\r\n9\r\n9\r\n");
    EXPECT_EQ(report("evaluate d.csv --preset id3 --fold-file saved.csv")["errors"], 1);
    EXPECT_THAT(failure("evaluate weather.csv --fold-file folds"), HasSubstr("6 rows, but the data has 14"));

    folder.write("test.csv", "x,class\na,p\nb,q\nb,p\na,new\na,\n");
    const json tested = report("evaluate d.csv --preset id3 --test test.csv");
    EXPECT_EQ(tested["accuracy"], 0.5);
    EXPECT_EQ(tested["size"], 2);
}

TEST_F(CommandLine, EvaluatesByHoldoutsRepeatsOrLeavingOneOut) {
    const json repeated =
        report("evaluate credit.arff --preset c45 --holdout 0.2 --repeats 3 --attributes --curves bad");
    EXPECT_EQ(repeated["cases"], 200);
    EXPECT_EQ(repeated["repeats"], 3);
    EXPECT_LT(repeated["error_interval"][0], 1 - repeated["accuracy"].get<double>());
    EXPECT_EQ(repeated["importance"][0]["attribute"], "checking_status");
    EXPECT_EQ(repeated["top_splits"][0]["of"], 3);
    EXPECT_EQ(repeated["curves"]["auc"], repeated["auc"][1]);

    const Result each = run("evaluate weather.csv --preset id3 --leave-one-out");
    EXPECT_THAT(each.out, StartsWith("Leave-one-out on 14 cases\nThe error is 21.4% (95% interval 5.0% to 58.6%)."));
    EXPECT_EQ(each.err, "");
    EXPECT_THAT(run("evaluate weather.csv --test weather.csv").err, HasSubstr("are the training cases"));
    EXPECT_THAT(failure("evaluate weather.csv --holdout 30"), HasSubstr("such as 0.3"));
    EXPECT_THAT(failure("evaluate weather.csv --curves maybe"), HasSubstr("no class \"maybe\""));
    EXPECT_THAT(failure("evaluate weather.csv --leave-one-out --folds 3"), HasSubstr("excludes"));
}

TEST_F(CommandLine, CostsBeatRefusingEveryone) {
    folder.write("costs.csv", ",good,bad\ngood,0,1\nbad,5,0\n");
    const json costed = report("evaluate credit.arff --costs costs.csv");
    EXPECT_EQ(costed["baseline_cost"], 700);
    EXPECT_LT(costed["cost"], 700);
}

TEST_F(CommandLine, ExportedSqlAgreesWithPredict) {
    output("grow credit.arff --preset c45 -o c.coppice");
    output("export c.coppice --to sql --table 'my loans' -o c.sql");
    test::Database database;
    database.store(readTable(folder / "credit.arff").table, "my loans");
    std::string expected = "prediction\n";
    for (const std::string& label : database.lastColumn(contentsOf(folder / "c.sql"))) expected += label + '\n';
    EXPECT_EQ(output("predict c.coppice credit.arff"), expected);
}

TEST_F(CommandLine, AnExportThatNeedsRulesOffersThemAndComesWithTestCases) {
    output("grow credit.arff --preset c45 -o c.coppice");
    EXPECT_THAT(failure("export c.coppice --to pmml"),
                testing::AllOf(HasSubstr("--as-rules"), HasSubstr("1,000 cases")));
    EXPECT_THAT(output("export c.coppice --to pmml --as-rules"), HasSubstr("<RuleSetModel"));
    EXPECT_THAT(failure("export c.coppice --to sql --dialect oracle"), HasSubstr("sqlite postgresql spark"));
    EXPECT_THAT(failure("export c.coppice --to csv --as-rules -o t.csv --test-cases ./t.csv"),
                HasSubstr("a file each"));

    const std::string sql = output("export c.coppice --to sql --test-cases t.csv");
    test::Database database;
    database.store(readTable(folder / "t.csv").table, "cases", true);
    EXPECT_EQ(database.lastColumn(sql), database.lastColumn("SELECT expected FROM cases"));
}

TEST_F(CommandLine, NeverWritesOverAnInput) {
    output("grow weather.csv -o w.coppice");
    const std::string data = contentsOf(folder / "weather.csv");
    folder.write("new.csv", data);
    for (const char* line : {"grow weather.csv -o ./weather.csv", "predict w.coppice new.csv -o new.csv",
                             "predict w.coppice new.csv -o weather.csv", "predict w.coppice new.csv -o w.coppice",
                             "export w.coppice --to sql -o weather.csv", "export w.coppice --to sql -o w.coppice"}) {
        EXPECT_THAT(failure(line), HasSubstr("is one of the inputs"));
    }
    EXPECT_THAT(failure("grow weather.csv -o new.csv"), HasSubstr("is not a Coppice project"));
    fs::copy_file(folder / "w.coppice", folder / "other.coppice");
    EXPECT_THAT(failure("export w.coppice --to sql -o other.coppice"), HasSubstr("a name for a project"));
    EXPECT_THAT(failure("predict w.coppice new.csv -o other.coppice"), HasSubstr("a name for a project"));
    EXPECT_EQ(contentsOf(folder / "weather.csv"), data);
    EXPECT_EQ(contentsOf(folder / "new.csv"), data);
}

TEST_F(CommandLine, FailsWithTheCause) {
    output("grow weather.csv --preset id3 -o w.coppice");
    EXPECT_THAT(failure(""), HasSubstr("describe"));
    EXPECT_THAT(failure("grow absent.csv"), HasSubstr("absent.csv"));
    EXPECT_THAT(failure("grow weather.csv --preset oak"), HasSubstr("c45"));
    EXPECT_THAT(failure("grow weather.csv --min-leaf few"), HasSubstr("min-leaf"));
    EXPECT_THAT(failure("grow weather.csv --target Nothing"), HasSubstr("Nothing"));
    EXPECT_THAT(failure("grow weather.csv --target Windy --ignore Outlook,Windy"), HasSubstr("both"));
    EXPECT_THAT(failure("evaluate weather.csv --folds 1"), HasSubstr("folds"));
    EXPECT_THAT(failure("grow w.coppice"), HasSubstr("is a project"));
    folder.write("classless.csv", "x,class\n1,\n5,\n");
    EXPECT_THAT(failure("evaluate classless.csv"), HasSubstr("no case with a class"));
    EXPECT_THAT(failure("show weather.csv"), HasSubstr("not a Coppice project"));
    EXPECT_THAT(failure("predict w.coppice credit.arff"), HasSubstr("Outlook"));
    EXPECT_THAT(failure("export w.coppice --to text >/dev/full"), HasSubstr("cannot be written"));
}

TEST_F(CommandLine, LearnsTestsAndPredictsFromTheSheetsOfAWorkbook) {
    test::Xlsx{{{"New", test::sheetData("legs,kind\n4,cat\n2,cat\n")},
                {"Known", test::sheetData("legs,kind\n2,bird\n2,bird\n4,cat\n4,cat\n")}}}
        .write(folder / "pets.xlsx");
    output("grow pets.xlsx --sheet Known -o pets.coppice");
    EXPECT_EQ(output("predict pets.coppice pets.xlsx --sheet New"), "prediction\ncat\nbird\n");
    EXPECT_THAT(output("evaluate pets.xlsx --sheet Known --test pets.xlsx --test-sheet New"),
                HasSubstr("Test on 2 cases"));
    EXPECT_THAT(failure("describe pets.xlsx --sample 5"), HasSubstr("for a database"));
}

TEST_F(CommandLine, GrowingNeverReplacesATypedTableOrANewHierarchy) {
    const Project typed = pastedTable("legs\tkind\n2\tbird\n4\tcat\n");
    const Project grown = grow(openData(folder / "weather.csv"), {});
    const std::vector<Hierarchy::Link> links{{"dry", "sunny"}, {"dry", "overcast"}};
    const Project grouped = withReadOptions(grown, withHierarchy(grown.source.options, "Outlook", Hierarchy(links)));
    for (const Project& project : {typed, grow(typed, {}), grouped}) {
        saveProject(project, folder / "work.coppice");
        const std::string saved = contentsOf(folder / "work.coppice");
        EXPECT_THAT(failure("grow weather.csv -o work.coppice"), HasSubstr("holds work"));
        EXPECT_EQ(contentsOf(folder / "work.coppice"), saved);
    }
}

}  // namespace
}  // namespace coppice
