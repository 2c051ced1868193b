#include "app/cli/Parser.h"

#include "core/io/Encoding.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

namespace stepscope::cli {
namespace {

/// `--demo` stands where a path does, so it passes the parser as a word that no argument can hold.
constexpr std::string_view kDemoWord{"\0demo", 5};

std::vector<Option> optionsOf(const Command* command)
{
    using Kind = Option::Kind;
    std::vector<Option> options;
    if (command == nullptr)
        options.push_back(
            {"PATH", Kind::Repeated, "Profiles to open in the window; --demo opens the synthetic sample"});
    if (command != nullptr) {
        for (const std::string& path : command->paths)
            options.push_back({path, Kind::RequiredValue,
                               "A profile folder, a folder above or inside one, a file, an archive, or --demo"});
        options.insert(options.end(), command->options.begin(), command->options.end());
    }
    if (command == nullptr)
        options.push_back({"--rank", Kind::Value, "The rank to show", "N"});
    else if (!command->takesRankList)
        options.push_back({"--rank", Kind::Value, "Only this rank (default: all)", "N"});
    else if (command->answer == Command::Answer::Picture)
        options.push_back({"--rank", Kind::Repeated, "The ranks to show, such as 0,4-7 (default: the lowest)", "LIST"});
    else
        options.push_back({"--rank", Kind::Repeated, "Only these ranks, such as 0,4-7 (default: all)", "LIST"});
    options.push_back({"--steps", Kind::Value, "Only these steps, by the profile's own numbers", "A[-B]"});
    options.push_back(
        {"--encoding", Kind::Value, "Read text files in this encoding, such as GBK (default: detected)", "NAME"});
    options.push_back({"--step-marker", Kind::Value,
                       "Each slice whose name matches begins a step; 'none' turns inferred steps off", "REGEX"});
    options.push_back({"--collective", Kind::Repeated, "Kernels whose name matches are communication", "REGEX"});
    options.push_back({"--no-cache", Kind::Flag, "Neither read nor write the cache"});
    if (command == nullptr)
        return options;
    if (command->paths.size() == 1)
        options.push_back(
            {"--run", Kind::Value, "Where the path holds several runs, this one of those that info lists", "N"});
    options.push_back({"--json", Kind::Flag, "Print one JSON object"});
    options.push_back({"--csv", Kind::Flag, "Print the first table as CSV"});
    if (command->answer == Command::Answer::Tables)
        options.push_back({"--table", Kind::Value, "Print only the table with this JSON field's name", "NAME"});
    return options;
}

void declare(CLI::App& app, const Option& option)
{
    if (option.kind == Option::Kind::Flag) {
        app.add_flag(option.names, option.help)->disable_flag_override();
        return;
    }
    const std::string choices = option.choices.empty() ? "" : fmt::format(": {}", fmt::join(option.choices, ", "));
    CLI::Option* declared =
        app.add_option(option.names, CLI::callback_t(), option.help + choices)->type_name(option.placeholder);
    declared->required(option.kind == Option::Kind::RequiredValue);
    if (option.kind == Option::Kind::Repeated)
        declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.kind == Option::Kind::Repeated && option.names[0] != '-')
        declared->expected(0, -1)->allow_extra_args();
}

std::string listOfCommands()
{
    std::string text = "Commands, which need no display:\n";
    for (const Command& command : commands()) {
        std::string call = command.name;
        for (const Option& option : optionsOf(&command))
            call += option.names.starts_with('-') ? "" : ' ' + option.names;
        text += fmt::format("  {:<28}{}\n", call, command.summary);
    }
    return text + "\nRun 'stepscope COMMAND --help' for a command's options.\n"
                  "Exit status: 0 done, 1 unusable input or output, 2 a wrong call, 3 a regression.";
}

} // namespace

ParsedCall parseCall(std::span<const std::string> words)
{
    ParsedCall call;
    if (const auto named = std::ranges::find(commands(), words.empty() ? "" : words[0], &Command::name);
        named != commands().end()) {
        call.command = &*named;
        words = words.subspan(1);
    }
    const std::string name = call.command != nullptr ? fmt::format("stepscope {}", call.command->name) : "stepscope";
    CLI::App app(call.command != nullptr ? call.command->summary : "Stepscope shows where a training step's time went.",
                 name);
    if (call.command == nullptr)
        app.footer(listOfCommands())->set_version_flag("--version", "stepscope " STEPSCOPE_VERSION);
    const std::vector<Option> options = optionsOf(call.command);
    for (const Option& option : options)
        declare(app, option);

    std::vector<std::string> reversed(words.rbegin(), words.rend());
    std::ranges::replace(reversed, kDemoPath, kDemoWord);
    const auto wrongCall = [&](std::string cause) {
        if (const std::size_t at = cause.find('\0'); at != std::string::npos)
            cause.replace(at, 1, "--");
        return CommandError(WrongCall, cause, {fmt::format("Run '{} --help' for usage.", name)});
    };
    try {
        app.parse(reversed);
    } catch (const CLI::CallForHelp&) {
        call.answer = app.help();
    } catch (const CLI::CallForVersion& version) {
        call.answer = std::string(version.what()) + '\n';
    } catch (const CLI::ParseError& error) {
        throw wrongCall(error.what());
    }
    if (!call.answer.empty())
        return call;

    for (const Option& option : options) {
        const std::string last = option.names.substr(option.names.rfind(',') + 1);
        std::vector<std::string> values = app.get_option(last)->results();
        if (values.empty())
            continue;
        std::ranges::replace(values, kDemoWord, kDemoPath);
        if (!option.choices.empty() && std::ranges::count(option.choices, values.back()) == 0)
            throw wrongCall(
                fmt::format("{} takes one of {}, not '{}'.", last, fmt::join(option.choices, ", "), values.back()));
        if (last == "--output" && (values.back().empty() || values.back() == "-"))
            throw wrongCall(fmt::format("--output takes the name of a file or folder, not '{}'.", values.back()));
        if (last == "--encoding" && !isKnownEncoding(values.back()))
            throw wrongCall(
                fmt::format("--encoding takes the name of an encoding, such as UTF-8, GBK or windows-1252, not '{}'.",
                            values.back()));
        call.arguments.given[last] = std::move(values);
    }
    if (call.arguments.has("--json") && call.arguments.has("--csv"))
        throw wrongCall("--json and --csv exclude each other.");
    return call;
}

} // namespace stepscope::cli
