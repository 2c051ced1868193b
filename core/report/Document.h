#pragma once

#include "core/table/Table.h"

// What a report says, in the user's language and in no format. All text is plain, and the writers escape it.
namespace stepscope::report {

struct Heading {
    std::string text;
};

struct Paragraph {
    enum class Tone : std::uint8_t { Plain, Muted, Advice, Warning };

    std::string label; ///< Stands out before the text. May be empty.
    std::string text;
    Tone tone = Tone::Plain;
};

struct Figure {
    std::string title;
    std::string value;
    std::string note;
};

/// A few headline values.
struct Figures {
    std::vector<Figure> items;
};

/// Names with their values.
struct Facts {
    std::vector<Figure> items;
};

struct Grid {
    struct Column {
        std::string title;
        bool isNumeric = false;
    };

    std::vector<Column> columns;
    std::vector<std::vector<std::string>> rows;
};

/// What a colour stands for.
enum class Ink : std::uint8_t { Limit, Compute, Unmodelled, Communication, Wait, Bubble, Idle, Whole };

struct Legend {
    std::string title;
    Ink ink = Ink::Compute;
};

/// Horizontal bars on one scale.
struct Bars {
    struct Piece {
        double from = 0;
        double size = 0;
        Ink ink = Ink::Compute;
    };
    struct Bar {
        std::string title;
        std::string amount;
        std::vector<Piece> pieces;
    };

    std::string title;
    std::vector<Bar> bars;
    std::vector<Legend> legend;
};

/// Values over evenly spaced times.
struct Curves {
    struct Curve {
        Legend legend;
        std::vector<double> shares; ///< Of the top, from 0 to 1.
    };

    std::string title;
    std::string topLabel;
    std::string endLabel;
    std::vector<Curve> curves;
};

/// A part of the timeline. Whoever can draw one fills in `png`; without it, the picture is left out.
struct Picture {
    std::string caption;
    Target place;
    std::vector<Target> evidence; ///< These stand out.
    std::string noteName;         ///< Flags the place as a note.
    std::string png;
};

using Block = std::variant<Heading, Paragraph, Figures, Facts, Grid, Bars, Curves, Picture>;

/// Its functions shorten long text and tables, which bounds a report's size.
struct Section {
    std::string title;
    std::vector<Block> blocks;

    void addHeading(const Message& text);
    void addText(const Message& text, Paragraph::Tone tone = Paragraph::Tone::Plain, const Message& label = {});
    /// The first rows of the columns with these keys, less the empty columns. Says how many rows are left out.
    void addTable(const Table& table, std::initializer_list<std::string_view> keys, std::size_t mostRows);
};

struct Document {
    std::string language; ///< Such as `zh_CN`.
    std::string title;
    std::string subtitle;
    std::vector<Section> sections;

    [[nodiscard]] std::vector<Picture*> pictures();
};

/// Valid UTF-8 on one line. Text of more than `mostBytes` loses its middle.
[[nodiscard]] std::string brief(std::string_view text, std::size_t mostBytes = 200);

} // namespace stepscope::report
