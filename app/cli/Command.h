#pragma once

#include "app/WindowEntry.h"
#include "core/table/TableText.h"

namespace stepscope::cli {

enum ExitStatus : std::uint8_t { Done = 0, Unusable = 1, WrongCall = 2, Regressed = 3, Interrupted = 130 };

/// Ends a command with a message on standard error.
struct CommandError : std::exception {
    CommandError(ExitStatus exitStatus, std::string message, std::vector<std::string> lines = {})
        : status(exitStatus), text(std::move(message)), list(std::move(lines))
    {
    }
    ExitStatus status;
    std::string text;
    std::vector<std::string> list; ///< Shown below the text, one a line.
};

/// The value, or a CommandError for input or output that cannot be used.
template <typename Value>
Value valueOf(Result<Value> result)
{
    if (!result)
        throw CommandError(Unusable, result.error().text());
    if constexpr (!std::is_void_v<Value>)
        return std::move(*result);
}

struct Option {
    enum class Kind : std::uint8_t { Flag, Value, RequiredValue, Repeated };

    std::string names; ///< `--limit`, `-o,--output`, or a bare word for a positional argument.
    Kind kind = Kind::Flag;
    std::string help;
    std::string placeholder; ///< Such as `N`.
    std::vector<std::string> choices;
};

/// The options that were given, by their last name. A value that does not parse is a wrong call.
class Arguments {
public:
    std::map<std::string, std::vector<std::string>, std::less<>> given;

    [[nodiscard]] bool has(std::string_view name) const { return given.contains(name); }
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
    [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise = {}) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least = INT64_MIN,
                                                      std::int64_t most = INT64_MAX) const;
    [[nodiscard]] std::optional<double> real(std::string_view name) const;
    [[nodiscard]] std::optional<int> rank(std::string_view name) const;
    /// Of lists such as `0,4-7`, each as its first and last rank.
    [[nodiscard]] std::vector<std::pair<int, int>> rankRanges(std::string_view name) const;
    [[nodiscard]] std::optional<StepRange> steps(std::string_view name) const;
    /// Of `--step-marker` and `--collective`.
    [[nodiscard]] UserTerms userTerms() const;
};

/// A profile, narrowed as the options say.
struct Input {
    std::shared_ptr<Profile> profile;
    RankSet ranks;
    Scope scope;
};

/// One run of a command.
class Call {
public:
    Call(Arguments arguments, Job callJob) : options(std::move(arguments)), job(std::move(callJob)) {}

    /// The profile of `PATH`, `--run`, `--rank` and `--steps`. It is found on first use; ranks load when visited.
    [[nodiscard]] const Input& input();
    /// Another profile. An option `--PREFIXrank`, `--PREFIXsteps` or `--PREFIXrun` overrides the plain one.
    [[nodiscard]] Input open(const std::string& path, std::string_view prefix);
    /// The runs at a path, or the sample for `--demo`.
    [[nodiscard]] const std::vector<Run>& runsAt(const std::string& path);
    /// Passes over the runs of a format at `PATH`, where there are others.
    void ignoreFormat(std::string_view format);
    /// Throws where none of a profile's selected ranks could be loaded.
    void requireLoaded() const;
    /// Of every profile that was opened. Throws as requireLoaded() does.
    [[nodiscard]] std::vector<Diagnostic> diagnostics() const;
    /// The ruler's zero: the earliest start of the ranks of `PATH` that were read. Empty where none has a time.
    [[nodiscard]] std::optional<TimeNs> originNs() const;

    Arguments options;
    Job job;
    ExitStatus status = Done;
    bool takesRankList = false;
    MoreRows moreRows; ///< A command sets it where its only table goes on after the rows of its report.
    // Those of the Host.
    std::function<int(const WindowRequest&)> runWindow;
    std::function<std::string(const std::string& code)> installLanguage;

private:
    struct Opened;

    std::optional<Input> m_input;
    std::map<std::string, std::vector<Run>> m_runs;
    std::vector<std::shared_ptr<Opened>> m_opened;
};

inline constexpr std::string_view kDemoPath = "--demo";

struct Command {
    enum class Answer : std::uint8_t { Tables, Figures, Picture };

    std::string name;
    std::string summary;
    /// Beside those that every command takes.
    std::vector<Option> options;
    Report (*run)(Call& call) = nullptr;
    /// The names of its leading profile arguments.
    std::vector<std::string> paths{"PATH"};
    Answer answer = Answer::Tables;
    bool takesRankList = false; ///< Its `--rank` can name several.
};

[[nodiscard]] const std::vector<Command>& commands();

} // namespace stepscope::cli
