#include "widgets/data/read_settings_form.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

#include "core/read/file_settings.h"
#include "core/read/settings.h"
#include "widgets/common/controls.h"
#include "widgets/style/declared.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

bool applies(const std::filesystem::path& file, std::string_view setting) {
    if (!file.empty()) return settingApplies(file, setting);
    return setting == reading::kDecimalSetting || setting == reading::kDateOrderSetting;
}

QComboBox* makeField(const ReadSetting& setting) {
    QComboBox* field = makeComboBox(14);
    describe(*field, declaredText(setting.label), declaredText(setting.help));
    for (const std::string_view choice : setting.choices) field->addItem(toQString(choice));
    field->setEditable(setting.takesOtherText);
    field->setInsertPolicy(QComboBox::NoInsert);
    if (field->isEditable()) field->setCompleter(nullptr);
    return field;
}

}  // namespace

ReadSettingsForm::ReadSettingsForm(Settings settings, const std::filesystem::path& file, std::string_view only)
    : given_(std::move(settings)) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setColumnStretch(2, 1);
    for (const ReadSetting& setting : readSettings()) {
        if (only.empty() ? !applies(file, setting.name) : setting.name != only) continue;
        const Field field{makeField(setting), makeLabel({}, Look::Muted), toQString(setting.choices.front())};
        const std::string name(setting.name);
        if (given_.contains(name)) {
            const QString text = toQString(given_[name]);
            if (field.choices->findText(text) < 0) field.choices->addItem(text);
            field.choices->setCurrentIndex(field.choices->findText(text));
        }
        connect(field.choices, &QComboBox::activated, this, &ReadSettingsForm::changed);
        if (const QLineEdit* typed = field.choices->lineEdit())
            connect(typed, &QLineEdit::editingFinished, this, &ReadSettingsForm::changed);

        const int line = static_cast<int>(fields_.size());
        grid->addWidget(makeLabel(declaredText(setting.label)), line, 0);
        grid->addWidget(field.choices, line, 1);
        grid->addWidget(field.assumed, line, 2);
        if (fields_.empty()) setFocusProxy(field.choices);
        fields_[name] = field;
    }
    if (!only.empty() && !file.empty()) addChoices(std::string(only), settingChoices(file, only));
}

ReadSettingsForm::Settings ReadSettingsForm::settings() const {
    Settings chosen = given_;
    for (const auto& [name, field] : fields_) {
        const QString text = field.choices->currentText();
        chosen.erase(name);
        if (!text.isEmpty() && text != field.standard) chosen[name] = text.toStdString();
    }
    return chosen;
}

void ReadSettingsForm::addChoices(const std::string& setting, const std::vector<std::string>& choices) {
    for (const std::string& choice : choices) {
        QComboBox& field = *fields_.at(setting).choices;
        if (field.findText(toQString(choice)) < 0) field.addItem(toQString(choice));
    }
}

void ReadSettingsForm::showAssumed(const Settings& assumed) {
    for (const auto& [name, field] : fields_)
        field.assumed->setText(assumed.contains(name) ? toQString(assumed.at(name)) : QString());
}

}  // namespace coppice
