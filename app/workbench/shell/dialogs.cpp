#include "app/workbench/shell/dialogs.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>

namespace coppice {
namespace {

struct Dialogs {
    Q_DECLARE_TR_FUNCTIONS(Dialogs)
};

void openDialog(QFileDialog* dialog, const PathTaker& chosen) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, dialog->parent(),
                     [dialog, chosen] { chosen(toPath(dialog->selectedFiles().constFirst())); });
    dialog->resize(QSize(860, 520).boundedTo(dialog->parentWidget()->size()));
    dialog->open();
}

// What comes before a database's name is no folder.
QString startOf(const std::filesystem::path& folder) {
    std::error_code ignored;
    return is_directory(folder, ignored) ? pathText(folder) : QString();
}

QMessageBox* makeQuestion(QWidget& parent, const QString& title, const QString& text,
                          QMessageBox::StandardButtons answers, QMessageBox::StandardButton safest) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, {}, answers, &parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    box->setDefaultButton(safest);
    return box;
}

}  // namespace

std::filesystem::path toPath(const QString& text) {
    return QFile::encodeName(text).toStdString();
}

QString pathText(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

void askFileToOpen(QWidget& parent, const QString& title, const QString& filters, const std::filesystem::path& folder,
                   const PathTaker& chosen) {
    auto* dialog = new QFileDialog(&parent, title, startOf(folder), filters);
    dialog->setFileMode(QFileDialog::ExistingFile);
    openDialog(dialog, chosen);
}

void askFileToSave(QWidget& parent, const QString& title, const QString& filters,
                   const std::filesystem::path& suggestion, const PathTaker& chosen) {
    auto* dialog = new QFileDialog(&parent, title, startOf(suggestion.parent_path()), filters);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(pathText(suggestion.extension()));
    dialog->selectFile(pathText(suggestion.filename()));
    openDialog(dialog, chosen);
}

void askBeforeReplacing(QWidget& parent, const std::filesystem::path& file, const std::function<void()>& proceed) {
    if (!QFile::exists(pathText(file))) return proceed();
    QMessageBox* box = makeQuestion(parent, Dialogs::tr("Replace a File"),
                                    Dialogs::tr("%1 already exists. Replace it?").arg(pathText(file.filename())),
                                    QMessageBox::Yes | QMessageBox::No, QMessageBox::No);
    QObject::connect(box, &QDialog::finished, &parent, [proceed](int answer) {
        if (answer == QMessageBox::Yes) proceed();
    });
    box->open();
}

void askAboutUnsavedWork(QWidget& parent, const QString& name, const std::function<void()>& save,
                         const std::function<void()>& discard) {
    QMessageBox* box = makeQuestion(parent, Dialogs::tr("Unsaved Work"), Dialogs::tr("Save your work on %1?").arg(name),
                                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    QObject::connect(box, &QDialog::finished, &parent, [save, discard](int answer) {
        if (answer == QMessageBox::Save) save();
        if (answer == QMessageBox::Discard) discard();
    });
    box->open();
}

}  // namespace coppice
