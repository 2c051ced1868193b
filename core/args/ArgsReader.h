#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

namespace stepscope {

struct Argument {
    std::string key;
    std::string value; ///< The text of a string, and otherwise JSON.
    bool isString = false;
};

/// Reads the arguments of a rank's slices. In a gzip trace one read costs a few milliseconds, but reads in roughly
/// ascending order of ArgsRef cost one pass in all. One reader serves one thread, and the rank must outlive it.
class ArgsReader {
public:
    explicit ArgsReader(const Rank& rank);
    ~ArgsReader();

    /// A valid JSON object. The error says that the source has changed or gone.
    [[nodiscard]] Result<std::string> json(ArgsRef args);
    /// The same, appended to `out`.
    [[nodiscard]] Result<> appendJson(std::string& out, ArgsRef args);
    /// The same for many, in any order, at the cost of one pass over the parts of the file that hold them.
    [[nodiscard]] Result<std::vector<std::string>> jsonOfAll(std::span<const ArgsRef> all, const Job& job = {});
    /// In the file's order.
    [[nodiscard]] Result<std::vector<Argument>> list(ArgsRef args);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace stepscope
