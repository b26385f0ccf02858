#include <iomanip>
#include <iostream>

#include "core/export/formats.h"
#include "core/learn/presets.h"
#include "core/read/read.h"

namespace {

void list(std::string_view text) {
    std::cout << "QT_TRANSLATE_NOOP(\"Declared\", " << std::quoted(text) << ");\n";
}

template <typename Declaration>
void listWithHelp(const Declaration& declared) {
    list(declared.label);
    list(declared.help);
}

}  // namespace

// Prints the labels that core declares and the window shows, as source for lupdate to read.
int main() {
    using namespace coppice;
    for (const OptionInfo& option : optionInfos()) {
        listWithHelp(option);
        for (const OptionInfo::Choice& choice : option.choices) list(choice.label);
    }
    for (const Preset& preset : presets()) listWithHelp(preset);
    for (const ReadSetting& setting : readSettings()) listWithHelp(setting);
    for (const ExportFormat& format : exportFormats()) list(format.label);
}
