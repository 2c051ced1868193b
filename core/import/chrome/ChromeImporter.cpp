#include "core/import/chrome/ChromeImporter.h"

#include "core/import/chrome/TraceReader.h"
#include "core/io/Encoding.h"

namespace stepscope::chrome {
namespace {

constexpr const char* kChinese = "GB18030";

void reportEncoding(const std::filesystem::path& path, const std::string& encoding, RankBuilder& builder)
{
    builder.diagnostics().warn(
        "not-utf8", path,
        msg("It is not UTF-8, and is read as %1. If that is wrong, name its encoding with --encoding.", encoding));
}

void reportEnding(const Envelope& envelope, const Message& fault, const Problems& problems, RankBuilder& builder)
{
    Diagnostics& diagnostics = builder.diagnostics();
    const std::filesystem::path& file = builder.currentFile();
    problems.report(diagnostics, file);
    if (!fault.empty())
        diagnostics.warn("stopped-early", file, msg("%1 What comes before is kept.", fault));
    else if (envelope.stage() == Envelope::Stage::Wrong)
        diagnostics.warn("trailing-text", file, msg("Text after the end of the trace is ignored."));
    else if (envelope.stage() != Envelope::Stage::Closed && !problems.has(Problem::CutShort))
        diagnostics.warn("not-closed", file,
                         msg("The file ends before its closing bracket. Every whole event is kept."));
}

} // namespace
} // namespace stepscope::chrome

namespace stepscope {

Result<> chrome::importTrace(const std::filesystem::path& path, std::span<const Dialect> dialects, RankBuilder& builder,
                             const Job& job, const ChromeOptions& options)
{
    Checkpoints checkpoints;
    const auto text = openText(path, {.encoding = job.encoding(), .record = &checkpoints});
    if (!text)
        return failure(text.error());
    ByteSource& source = *text->source;
    builder.setCurrentFile(path);
    std::vector<ArgsSource>& sources = builder.args().sources;
    std::error_code ignored;
    sources.push_back({.kind = ArgsSource::Kind::TraceFile,
                       .path = pathText(std::filesystem::absolute(path, ignored)),
                       .encoding = text->encoding,
                       .stamp = source.file().stamp()});

    constexpr std::int64_t kLargeBytes = 150 << 20;
    constexpr std::int64_t kUsualInflation = 15;
    const bool isLarge = sources.back().stamp.sizeBytes > kLargeBytes / (source.isDirect() ? 1 : kUsualInflation);
    chrome::TraceCollector collector(builder, dialects, sources.size() - 1, isLarge);
    Message fault;
    const chrome::Envelope envelope = chrome::readTrace(source, collector, options, job, fault);
    sources.back().checkpoints = std::move(checkpoints);
    if (fault.empty() && envelope.stage() == chrome::Envelope::Stage::Start)
        return failure(path, msg("It is empty."));
    if (!envelope.sawEvents())
        return failure(path, fault.empty() ? msg("It is no Chrome trace: it has no \"traceEvents\" array.") : fault);

    // Chinese may first come long after the start, by which the encoding was judged. A stray byte is not worth a second
    // read.
    if (job.encoding().empty() && text->encoding == "UTF-8" && collector.problems().has(Problem::NotUtf8) &&
        encodingFrom(path, collector.problems().firstOffsetOf(Problem::NotUtf8)) == kChinese) {
        sources.pop_back();
        job.expect(source.file().stamp().sizeBytes);
        reportEncoding(path, kChinese, builder);
        return importTrace(path, dialects, builder, job.withEncoding(kChinese), options);
    }

    chrome::TraceContent content = collector.finish(job);
    if (content.threads.empty() && content.series.empty()) {
        const bool isWhole = envelope.stage() == chrome::Envelope::Stage::Closed;
        return failure(path, !fault.empty() ? fault
                             : isWhole      ? msg("The trace holds no events that can be shown.")
                                            : msg("The trace is cut short or damaged before its first event."));
    }
    chrome::reportEnding(envelope, fault, collector.problems(), builder);
    if (job.encoding().empty() && !text->encoding.starts_with("UTF-"))
        reportEncoding(path, text->encoding, builder);
    TraceNames names(content);
    names.apply(content);
    DeviceTracks ownDevices;
    Trace trace{std::move(content), envelope, std::move(names),
                options.devices != nullptr ? *options.devices : ownDevices};
    const auto dialect = std::ranges::find_if(
        dialects, [&](const Dialect& each) { return each.recognizes == nullptr || each.recognizes(trace); });
    dialect->import(trace, builder, job);
    ownDevices.settle(builder, path);
    return {};
}

} // namespace stepscope
