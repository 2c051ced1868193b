#pragma once

#include "core/args/ArgsReader.h"
#include "core/profile/Discovery.h"
#include "core/profile/Profile.h"
#include "core/table/Table.h"
#include "tests/support/ScratchFolder.h"
#include "tests/synthetic/Profiles.h"

#include <fmt/format.h>

namespace stepscope::test {

/// The time from which the synthetic profiles on the epoch clock count.
inline constexpr TimeNs kEpochNs = 1'700'000'000'000'000'000;

/// Synthetic files in a folder, and the first rank of their only run. What is not there throws, and fails the test.
class Opened {
public:
    explicit Opened(const Files& files)
    {
        writeFiles(files, folder.path());
        const auto runs = discoverRuns(folder.path());
        if (!runs || runs->size() != 1)
            throw std::runtime_error(runs ? "There are several runs." : runs.error().text());
        const auto loaded =
            Profile::open(runs->front(), {.useCache = false})->load(runs->front().ranks.front().number, {});
        if (!loaded)
            throw std::runtime_error(loaded.error().text());
        rank = *loaded;
    }

    ScratchFolder folder;
    RankPtr rank;

    /// The recorded slices whose name ends so, in start order.
    [[nodiscard]] std::vector<SliceId> all(std::string_view name) const
    {
        std::vector<SliceId> ids;
        for (const Track& track : rank->tracks) {
            for (const Slice& one : track.slices) {
                if (!track.isDerived() && rank->name(one).ends_with(name))
                    ids.push_back(track.idOf(one));
            }
        }
        std::ranges::sort(ids, {}, [&](SliceId id) { return rank->slice(id).startNs; });
        return ids;
    }
    [[nodiscard]] const Slice& slice(std::string_view name, std::size_t call = 0) const
    {
        return rank->slice(all(name).at(call));
    }
    /// `role type core`.
    [[nodiscard]] std::string kind(std::string_view name, std::size_t call = 0) const
    {
        const Label& label = rank->label(slice(name, call));
        return fmt::format("{} {} {}", roleKey(label.role), rank->text(label.type), rank->text(label.core));
    }
    [[nodiscard]] std::string_view shapes(std::string_view name, std::size_t call = 0) const
    {
        return rank->text(rank->detail(slice(name, call)).inputShapes);
    }
    [[nodiscard]] std::string argument(std::string_view name, std::string_view key) const
    {
        const std::vector<Argument> arguments = ArgsReader(*rank).list(slice(name).args).value();
        const auto found = std::ranges::find(arguments, key, &Argument::key);
        return found == arguments.end() ? "" : found->value;
    }
    /// `code file: message` for each warning and error, one a line.
    [[nodiscard]] std::string problems() const
    {
        std::string text;
        for (const Diagnostic& one : rank->diagnostics) {
            if (one.severity != Severity::Info)
                text += fmt::format("{} {}: {}\n", one.code, std::filesystem::path(one.file).filename().string(),
                                    one.message.text());
        }
        return text;
    }
};

[[nodiscard]] inline Table sectionOf(const Report& report, std::string_view key)
{
    return report.sections
        .at(static_cast<std::size_t>(std::ranges::find(report.sections, key, &Report::Section::key) -
                                     report.sections.begin()))
        .table;
}

/// The files less those whose name holds `part`.
[[nodiscard]] inline Files without(Files files, std::string_view part)
{
    std::erase_if(files, [&](const auto& file) { return file.first.find(part) != std::string::npos; });
    return files;
}

} // namespace stepscope::test

/// Verifies that a text holds a part, and shows the text where it does not.
#define VERIFY_HOLDS(text, part)                                                                                       \
    do {                                                                                                               \
        const std::string searchedText = std::string(text);                                                            \
        QVERIFY2(searchedText.find(part) != std::string::npos, searchedText.c_str());                                  \
    } while (false)
