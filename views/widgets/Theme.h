#pragma once

#include "core/model/Slice.h"

#include <QColor>
#include <QIcon>

class QWidget;

namespace stepscope::views {

/// The colours of the window. Read them while painting: a change of theme repaints every widget.
struct Theme {
    bool dark = false;
    QColor window;  ///< Behind cards.
    QColor surface; ///< Cards, tables and tracks.
    QColor raised;  ///< Headings and hovered items.
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    QColor accentSoft; ///< Behind what is selected.
    QColor warning;
    QColor warningSoft; ///< Behind a caveat.
};

enum class ThemeChoice { System, Light, Dark };

/// GUI thread only.
[[nodiscard]] const Theme& theme();
void applyTheme(ThemeChoice choice);
/// Gives a window without a parent, and all that comes to lie in it, the style sheet of this and every later theme.
/// Under a sheet for the whole application, Qt would restyle a page's widgets each time a part of it gets a parent,
/// and making a page would take several times as long.
void useThemeIn(QWidget& window);
/// Call it when the desktop's theme has changed. It does nothing unless the choice is the system's.
void followSystemTheme();

/// While it lives, theme() is the light one, for a picture that may be printed. No widget may paint meanwhile.
class LightTheme {
public:
    LightTheme();
    LightTheme(const LightTheme&) = delete;
    LightTheme& operator=(const LightTheme&) = delete;
    ~LightTheme();

private:
    const Theme* m_earlier;
};

/// resources/icons/NAME.svg, in the colours of whichever theme is in use.
[[nodiscard]] QIcon themedIcon(const QString& name);

[[nodiscard]] QColor withAlpha(QColor color, int alpha);

/// Colours of data. They suit both themes, differ for colour-blind eyes, and are safe to ask for from any thread.
namespace colors {

inline constexpr QColor kCompute{0x4c, 0x8d, 0xe0};
inline constexpr QColor kOverlap{0x2f, 0xb5, 0x9b};
inline constexpr QColor kCommunication{0xee, 0x9b, 0x2e};
inline constexpr QColor kIdle{0xa6, 0xad, 0xba};
inline constexpr QColor kUnrecorded{0xd6, 0xbc, 0xee};
inline constexpr QColor kMarker{0xc4, 0x3b, 0xa0}; ///< A line that shows on all of the above.
inline constexpr QColor kAlert{0xdd, 0x55, 0x44};

/// For the series of a chart; it repeats after ten.
[[nodiscard]] QColor series(std::size_t index);
/// A light fill for dark text. The same name has the same colour in every run.
[[nodiscard]] QColor ofName(std::string_view name);
/// A light fill for dark text.
[[nodiscard]] QColor ofRole(Role role);

} // namespace colors
} // namespace stepscope::views
