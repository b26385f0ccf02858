#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QAction>

#include <QLibraryInfo>
#include <QMutex>
#include <QProcess>
#include <QRegularExpression>
#include <QTabBar>
#include <QTranslator>
#include <QXmlStreamReader>

#include "app/workbench/shell/dialogs.h"
#include "app/workbench/shell/translations.h"
#include "tests/app/workbench/tour.h"
#include "tests/support/process.h"

namespace coppice::test {
namespace {

using Messages = std::set<std::pair<QString, QString>>;  // each a context and a text

// Marks all that it is asked to translate, and remembers it.
class PseudoTranslator : public QTranslator {
public:
    bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* text, const char* /*hint*/, int /*count*/) const override {
        static const QRegularExpression kQtClass("^Q[A-Z]");
        if (QString(context).contains(kQtClass)) return {};
        const QMutexLocker lock(&mutex_);
        asked.emplace(context, text);
        return text + QString("§");
    }

    mutable Messages asked;

private:
    mutable QMutex mutex_;
};

std::string linguistTool(const char* name) {
    return toPath(QLibraryInfo::path(QLibraryInfo::BinariesPath)) / name;
}

class Languages : public Tour {
protected:
    void checkMarked(const QWidget& place, const QString& text) {
        static const QRegularExpression kWord(R"(\p{L}{3})");
        if (text.contains(kWord) && !text.contains(u'§') && !text.contains("with a name"))
            complain(place, "does not translate: " + text);
    }

    void checkWidgets() {
        for (const QWidget* widget : shownWidgets()) {
            if (widget->objectName().startsWith("qt_")) continue;
            checkMarked(*widget, widget->accessibleName());
            checkMarked(*widget, widget->property("placeholderText").toString());
            if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) checkMarked(*widget, button->text());
            const auto* tabs = qobject_cast<const QTabBar*>(widget);
            for (int tab = 0; tabs && tab < tabs->count(); ++tab) checkMarked(*widget, tabs->tabText(tab));
        }
    }

    Messages extracted() {
        QProcess lupdate;
        lupdate.setWorkingDirectory(pathText(sourceFile(".")));
        lupdate.start(pathText(linguistTool("lupdate")),
                      {"-I", ".", "app/workbench", "widgets", "-ts", pathText(folder / "all.ts")});
        EXPECT_TRUE(lupdate.waitForFinished());
        // These are its warnings of a tr() whose context is not the one that it would guess.
        EXPECT_THAT(lupdate.readAllStandardError().toStdString(),
                    testing::Not(testing::ContainsRegex("lacks Q_OBJECT|without context")));
        QXmlStreamReader xml(QByteArray::fromStdString(contentsOf(folder / "all.ts")));
        Messages messages;
        for (QString context; !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement) continue;
            if (xml.name() == u"name") {
                context = xml.readElementText();
            } else if (xml.name() == u"source") {
                messages.emplace(context, xml.readElementText());
            }
        }
        return messages;
    }
};

TEST_F(Languages, EveryControlIsTranslatedInTheContextThatTranslatorsAreGiven) {
    PseudoTranslator pseudo;
    QCoreApplication::installTranslator(&pseudo);
    restart();
    checkWidgets();
    openLongNames();
    visitEveryTab([this] { checkWidgets(); });
    for (const QAction* action : window->findChildren<QAction*>(Qt::FindDirectChildrenOnly))
        checkMarked(*window, action->text());
    window.reset();
    EXPECT_THAT(complaints, testing::IsEmpty());

    const Messages given = extracted();
    ASSERT_GT(pseudo.asked.size(), 500);
    for (const auto& [context, text] : pseudo.asked) {
        EXPECT_TRUE(context == "Declared" || given.contains({context, text}))
            << context.toStdString() << ": " << text.toStdString();
    }
}

TEST_F(Languages, ATranslationIsLoadedForItsLanguageAlone) {
    const auto file = folder.write("coppice_de.ts", R"(<TS version="2.1" language="de"><context>
        <name>Declared</name><message><source>Rules as text</source><translation>Regeln als Text</translation></message>
        </context></TS>)");
    outputOf({linguistTool("lrelease"), file});
    for (const auto& [locale, text] : {std::pair("de_AT", "Regeln als Text"), std::pair("fr_FR", "Rules as text")}) {
        QObject owner;
        installTranslations(owner, pathText(file.parent_path()), QLocale(locale));
        restart();
        EXPECT_EQ(window->command("export-text").text(), text);
    }
}

}  // namespace
}  // namespace coppice::test
