#include "core/store/Notes.h"

#include "core/import/discovery/Run.h"
#include "core/import/discovery/Search.h"
#include "core/io/File.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <xxhash.h>

namespace stepscope {
namespace {

using NotesJson = nlohmann::json;

constexpr std::string_view kNotesFormat = "stepscope-notes";
constexpr std::size_t kLargestNotesBytes = std::size_t{64} << 20;

/// JSON of the wrong shape, in a way that the library lets pass.
struct MisshapenNotes : std::exception {};

std::int64_t integerIn(const NotesJson& object, const char* key, std::int64_t limit)
{
    const NotesJson& value = object.at(key);
    if (!value.is_number_integer() || (value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX))
        throw MisshapenNotes();
    const auto integer = value.get<std::int64_t>();
    if (integer < -limit || integer > limit)
        throw MisshapenNotes();
    return integer;
}

int smallIntegerIn(const NotesJson& object, const char* key)
{
    return static_cast<int>(integerIn(object, key, INT32_MAX));
}

const NotesJson::array_t& listIn(const NotesJson& object, const char* key)
{
    return object.at(key).get_ref<const NotesJson::array_t&>();
}

TimeRange rangeIn(const NotesJson& object)
{
    const TimeRange range{integerIn(object, "start_ns", kMaxTimeNs), integerIn(object, "end_ns", kMaxTimeNs)};
    if (range.endNs < range.startNs)
        throw MisshapenNotes();
    return range;
}

RowKey rowKeyIn(const NotesJson& object)
{
    return {smallIntegerIn(object, "rank"), object.at("group"), object.at("track")};
}

NotesJson jsonOfRow(const RowKey& key, NotesJson more = NotesJson::object())
{
    more.update({{"rank", key.rank}, {"group", key.group}, {"track", key.track}});
    return more;
}

Notes notesIn(const NotesJson& root)
{
    Notes notes;
    notes.profileKey = root.at("profile");
    for (const NotesJson& note : listIn(root, "notes"))
        notes.notes.push_back({note.at("name"), note.at("text"), smallIntegerIn(note, "rank"), rangeIn(note)});
    for (const NotesJson& row : listIn(root, "pinned"))
        notes.tracks.pinned.push_back(rowKeyIn(row));
    for (const NotesJson& row : listIn(root, "hidden"))
        notes.tracks.hidden.insert(rowKeyIn(row));
    for (const NotesJson& row : listIn(root, "collapsed"))
        notes.tracks.collapsed[rowKeyIn(row)] = row.at("collapsed");
    for (const NotesJson& row : listIn(root, "places"))
        notes.tracks.places[rowKeyIn(row)] = smallIntegerIn(row, "place");
    for (const NotesJson& rank : listIn(root, "ranks"))
        notes.ranks.push_back(smallIntegerIn(rank, "rank"));
    if (!root.at("view").is_null())
        notes.view = rangeIn(root.at("view"));
    return notes;
}

NotesJson jsonOfNotes(const Notes& notes)
{
    NotesJson root{{"format", kNotesFormat}, {"version", kNotesVersion}, {"profile", notes.profileKey}};
    for (const char* key : {"notes", "pinned", "hidden", "collapsed", "places", "ranks"})
        root[key] = NotesJson::array();
    for (const Note& note : notes.notes) {
        root["notes"].push_back({{"name", note.name},
                                 {"text", note.text},
                                 {"rank", note.rank},
                                 {"start_ns", note.range.startNs},
                                 {"end_ns", note.range.endNs}});
    }
    for (const RowKey& key : notes.tracks.pinned)
        root["pinned"].push_back(jsonOfRow(key));
    for (const RowKey& key : notes.tracks.hidden)
        root["hidden"].push_back(jsonOfRow(key));
    for (const auto& [key, collapsed] : notes.tracks.collapsed)
        root["collapsed"].push_back(jsonOfRow(key, {{"collapsed", collapsed}}));
    for (const auto& [key, place] : notes.tracks.places)
        root["places"].push_back(jsonOfRow(key, {{"place", place}}));
    for (const int rank : notes.ranks)
        root["ranks"].push_back({{"rank", rank}});
    root["view"] = notes.view ? NotesJson{{"start_ns", notes.view->startNs}, {"end_ns", notes.view->endNs}} : nullptr;
    return root;
}

std::uint64_t hashOfEnds(const InputFile& file)
{
    constexpr std::int64_t kEndBytes = 64 << 10;
    const std::int64_t sizeBytes = file.stamp().sizeBytes;
    auto hash = static_cast<std::uint64_t>(sizeBytes);
    std::string bytes(kEndBytes, '\0');
    for (const std::int64_t offset : {std::int64_t{0}, std::max<std::int64_t>(0, sizeBytes - kEndBytes)})
        hash = XXH64(bytes.data(), file.readAt(offset, bytes).value_or(0), hash);
    return hash;
}

bool isReadSinceFirstRelease(const std::filesystem::path& file)
{
    const std::string name = file.filename().string();
    const std::filesystem::path folder = file.parent_path().filename();
    const auto isNamed = [&](std::string_view pattern) { return matchName(name, pattern).has_value(); };
    return folder == "analyze" || folder == "FRAMEWORK" || isNamed("api_statistic*.csv") ||
           isNamed("profiler_metadata.json") || isNamed("communication_analyzer.db");
}

} // namespace

std::string profileKeyOf(const Run& run)
{
    return profileKeysOf(run).front();
}

std::vector<std::string> profileKeysOf(const Run& run)
{
    // Sums, because the order of the files may change with their paths.
    std::uint64_t sum = 0;
    std::uint64_t formerSum = 0;
    std::vector<std::string> keys;
    for (const std::filesystem::path& path : run.ranks.front().files) {
        const auto file = InputFile::open(path);
        if (!file)
            continue;
        const std::uint64_t hash = hashOfEnds(**file);
        sum += hash;
        // What has joined a rank since, such as a memory snapshot, comes last. So any start of the list may be the
        // whole.
        if (!isReadSinceFirstRelease(path)) {
            formerSum += hash;
            keys.push_back(fmt::format("{:016x}", formerSum));
        }
    }
    keys.push_back(fmt::format("{:016x}", sum));
    std::ranges::reverse(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

Result<Notes> readNotes(const std::filesystem::path& path)
{
    const auto text = readFile(path, kLargestNotesBytes);
    if (!text)
        return failure(text.error());
    const auto damaged = [&] { return failure(path, msg("This is not a notes file, or it is damaged.")); };
    try {
        const NotesJson root = NotesJson::parse(*text);
        const int version = smallIntegerIn(root, "version");
        if (root.at("format").get<std::string>() != kNotesFormat || version < 1)
            return damaged();
        if (version > kNotesVersion) {
            return failure(path, msg("These notes have version %1, and this Stepscope reads up to version %2.", version,
                                     kNotesVersion));
        }
        return notesIn(root);
    } catch (const NotesJson::exception&) {
        return damaged();
    } catch (const MisshapenNotes&) {
        return damaged();
    }
}

Result<> writeNotes(const std::filesystem::path& path, const Notes& notes)
{
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
        if (const auto earlier = readNotes(path); !earlier)
            return failure(earlier.error());
    }
    return writeFileAtomically(path,
                               jsonOfNotes(notes).dump(2, ' ', false, NotesJson::error_handler_t::replace) + '\n');
}

} // namespace stepscope
