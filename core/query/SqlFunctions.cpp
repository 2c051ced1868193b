#include "core/query/SqlFunctions.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"

#include <re2/re2.h>
#include <sqlite3.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace stepscope {
namespace {

constexpr std::string_view kAllowedFunctions =
    // Scalars
    "abs char coalesce concat concat_ws format glob hex if ifnull iif instr length like likelihood likely lower ltrim "
    "max min nullif octet_length printf quote random randomblob regexp replace round rtrim sign soundex sqlite_version "
    "substr substring trim typeof unhex unicode unlikely upper zeroblob "
    // Aggregates and windows
    "avg count group_concat median percentile string_agg sum total cume_dist dense_rank first_value lag last_value "
    "lead nth_value ntile percent_rank rank row_number "
    // Mathematics
    "acos acosh asin asinh atan atan2 atanh ceil ceiling cos cosh degrees exp floor ln log log10 log2 mod pi pow power "
    "radians sin sinh sqrt tan tanh trunc "
    // Dates
    "current_date current_time current_timestamp date datetime julianday strftime time timediff unixepoch "
    // JSON
    "-> ->> json json_array json_array_length json_extract json_group_array json_group_object json_insert json_object "
    "json_patch json_quote json_remove json_replace json_set json_type json_valid";

re2::StringPiece textOfValue(sqlite3_value* value)
{
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return {text, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

/// `text REGEXP pattern` calls it with the pattern first.
void matchPattern(sqlite3_context* context, int /*count*/, sqlite3_value** values)
{
    if (sqlite3_value_type(values[0]) == SQLITE_NULL || sqlite3_value_type(values[1]) == SQLITE_NULL)
        return;
    std::unique_ptr<RE2> fresh;
    const auto* pattern = static_cast<const RE2*>(sqlite3_get_auxdata(context, 0));
    if (pattern == nullptr) {
        fresh = std::make_unique<RE2>(textOfValue(values[0]), RE2::Quiet);
        pattern = fresh.get();
    }
    if (!pattern->ok()) {
        sqlite3_result_error(context, ("regexp: " + pattern->error()).c_str(), -1);
        return;
    }
    sqlite3_result_int(context, RE2::PartialMatch(textOfValue(values[1]), *pattern) ? 1 : 0);
    if (fresh)
        sqlite3_set_auxdata(context, 0, fresh.release(), [](void* kept) { delete static_cast<RE2*>(kept); });
}

/// Integers stay exact, since instants are beyond what a double resolves.
struct Gathered {
    std::vector<std::int64_t> integers;
    std::vector<double> reals;
    double percent = 50;
};

void gatherValue(sqlite3_context* context, int count, sqlite3_value** values)
{
    const auto isNumber = [](sqlite3_value* value) {
        return sqlite3_value_type(value) == SQLITE_INTEGER || sqlite3_value_type(value) == SQLITE_FLOAT;
    };
    const double percent = count > 1 ? sqlite3_value_double(values[1]) : 50;
    auto** gathered = static_cast<Gathered**>(sqlite3_aggregate_context(context, sizeof(void*)));
    if (gathered == nullptr)
        throw std::bad_alloc();
    if (*gathered == nullptr)
        *gathered = new Gathered{.percent = percent};
    auto& [integers, reals, firstPercent] = **gathered;
    if ((count > 1 && !isNumber(values[1])) || percent < 0 || percent > 100 || percent != firstPercent)
        sqlite3_result_error(context, "percentile takes one percentage from 0 to 100", -1);
    else if (integers.size() + reals.size() >= limits::kQueryMemoryBytes / sizeof(double))
        sqlite3_result_error_nomem(context);
    else if (sqlite3_value_type(values[0]) == SQLITE_INTEGER)
        integers.push_back(sqlite3_value_int64(values[0]));
    else if (sqlite3_value_type(values[0]) == SQLITE_FLOAT)
        reals.push_back(sqlite3_value_double(values[0]));
    else if (sqlite3_value_type(values[0]) != SQLITE_NULL)
        sqlite3_result_error(context, "median and percentile take numbers", -1);
}

template <typename Value>
struct Between {
    Value lower;
    Value upper;
    double share; ///< Of the way from one to the other.
};

template <typename Value>
Between<Value> valuesAround(std::vector<Value>& values, double percent)
{
    const double place = percent * static_cast<double>(values.size() - 1) / 100;
    const auto lower = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(values, lower);
    const double share = place - std::floor(place);
    return {*lower, share > 0 ? *std::min_element(lower + 1, values.end()) : *lower, share};
}

void givePercentile(sqlite3_context* context)
{
    auto** slot = static_cast<Gathered**>(sqlite3_aggregate_context(context, 0));
    const std::unique_ptr<Gathered> gathered(slot != nullptr ? *slot : nullptr);
    if (!gathered)
        return;
    if (!gathered->reals.empty()) {
        gathered->reals.insert(gathered->reals.end(), gathered->integers.begin(), gathered->integers.end());
        const auto [lower, upper, share] = valuesAround(gathered->reals, gathered->percent);
        sqlite3_result_double(context, std::lerp(lower, upper, share));
    } else if (!gathered->integers.empty()) {
        const auto [lower, upper, share] = valuesAround(gathered->integers, gathered->percent);
        const auto distance = static_cast<std::uint64_t>(upper) - static_cast<std::uint64_t>(lower);
        const double offset = share * static_cast<double>(distance);
        if (offset == std::floor(offset))
            sqlite3_result_int64(context, static_cast<std::int64_t>(static_cast<std::uint64_t>(lower) +
                                                                    static_cast<std::uint64_t>(offset)));
        else
            sqlite3_result_double(context, static_cast<double>(lower) + offset);
    }
}

/// An exception cannot pass through SQLite.
template <auto Function, typename... Rest>
void reportingNoMemory(sqlite3_context* context, Rest... rest)
{
    try {
        Function(context, rest...);
    } catch (const std::bad_alloc&) {
        sqlite3_result_error_nomem(context);
    }
}

} // namespace

void addSqlFunctions(sqlite3* database)
{
    constexpr int kFlags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    sqlite3_create_function(database, "regexp", 2, kFlags, nullptr, reportingNoMemory<matchPattern>, nullptr, nullptr);
    for (const auto& [name, count] : {std::pair("median", 1), {"percentile", 2}}) {
        sqlite3_create_function(database, name, count, kFlags, nullptr, nullptr, reportingNoMemory<gatherValue>,
                                reportingNoMemory<givePercentile>);
    }
}

bool isAllowedFunction(std::string_view name)
{
    return std::ranges::count(split(kAllowedFunctions, ' '), lowered(name)) > 0;
}

} // namespace stepscope
