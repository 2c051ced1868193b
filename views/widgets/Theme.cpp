#include "views/widgets/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QStyle>
#include <QSvgRenderer>
#include <QToolTip>
#include <QWidget>

#include <array>

namespace stepscope::views {
namespace {

constexpr QColor rgb(QRgb value)
{
    return {qRed(value), qGreen(value), qBlue(value)};
}

constexpr Theme kLightTheme{false,         rgb(0xf3f4f7), rgb(0xffffff), rgb(0xeceef3), rgb(0xd9dde5), rgb(0xeceef2),
                            rgb(0x1b2130), rgb(0x626b7e), rgb(0x2563d9), rgb(0xdde8fc), rgb(0xa86200), rgb(0xfdf3df)};
constexpr Theme kDarkTheme{true,          rgb(0x14161b), rgb(0x1d2027), rgb(0x282c36), rgb(0x353a47), rgb(0x292d37),
                           rgb(0xe4e7ee), rgb(0x98a1b3), rgb(0x6ea4ff), rgb(0x263a5c), rgb(0xf0b04a), rgb(0x33291a)};

const Theme* currentTheme = &kLightTheme;
ThemeChoice currentChoice = ThemeChoice::Light;
constexpr const char* kThemedProperty = "themed";

QByteArray resourceBytes(const QString& name)
{
    QFile file(QStringLiteral(":/stepscope/") + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(QByteArray svg) : m_svg(std::move(svg)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIconEngine(m_svg); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const bool chosen = mode == QIcon::Selected || state == QIcon::On;
        const QColor color = mode == QIcon::Disabled ? theme().border : chosen ? theme().accent : theme().muted;
        QSvgRenderer(QByteArray(m_svg).replace("#808898", color.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray m_svg;
};

/// Qt 6.4 has no colour-scheme hint, so this asks the palette that the platform supplies.
bool systemIsDark()
{

    QApplication::setPalette(QPalette());
    const QPalette system = QApplication::palette();
    return system.color(QPalette::Window).lightness() < system.color(QPalette::WindowText).lightness() ||
           qEnvironmentVariable("GTK_THEME").contains(QStringLiteral("dark"), Qt::CaseInsensitive);
}

QPalette paletteOf(const Theme& look)
{
    QPalette palette(look.surface, look.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, look.text);
        palette.setColor(QPalette::Disabled, role, withAlpha(look.muted, 150));
    }
    palette.setColor(QPalette::Base, look.surface);
    palette.setColor(QPalette::ToolTipBase, look.surface);
    palette.setColor(QPalette::AlternateBase, look.raised);
    palette.setColor(QPalette::Highlight, look.accentSoft);
    palette.setColor(QPalette::PlaceholderText, look.muted);
    palette.setColor(QPalette::Link, look.accent);
    return palette;
}

QString styleSheetOf(const Theme& look)
{
    QString sheet = QString::fromUtf8(resourceBytes(QStringLiteral("style.qss")));
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@window", look.window}, {"@surface", look.surface}, {"@raised", look.raised},   {"@border", look.border},
        {"@grid", look.grid},     {"@text", look.text},       {"@muted", look.muted},     {"@soft", look.accentSoft},
        {"@accent", look.accent}, {"@warning", look.warning}, {"@tint", look.warningSoft}};
    for (const auto& [name, color] : names)
        sheet.replace(QLatin1String(name), color.name());
    return sheet;
}

/// Where the desktop names no font of its own, Qt falls back to one that is too wide for dense tables.
void chooseFont()
{
    QFont font = QApplication::font();
    const QString preferred = QStringLiteral("Inter");
    if (QFontInfo(font).family().startsWith(QStringLiteral("DejaVu")) && QFontDatabase::hasFamily(preferred)) {
        font.setFamilies({preferred});
        font.setPixelSize(13);
        // Its contextual glyphs would show `0x7f` and `128x64` with a multiplication sign.
        font.setStyleStrategy(QFont::PreferNoShaping);
        QApplication::setFont(font);
    }
}

} // namespace

const Theme& theme()
{
    return *currentTheme;
}

LightTheme::LightTheme() : m_earlier(std::exchange(currentTheme, &kLightTheme)) {}

LightTheme::~LightTheme()
{
    currentTheme = m_earlier;
}

void applyTheme(ThemeChoice choice)
{
    [[maybe_unused]] static const bool kPrepared = [] {
        QApplication::setStyle(QStringLiteral("Fusion"));
        chooseFont();
        return true;
    }();
    // A new palette reaches only widgets that are under no style sheet.
    QWidgetList windows = QApplication::topLevelWidgets();
    windows.removeIf([](const QWidget* window) { return !window->property(kThemedProperty).toBool(); });
    for (QWidget* window : std::as_const(windows))
        window->setStyleSheet({});
    const bool dark = choice == ThemeChoice::System ? systemIsDark() : choice == ThemeChoice::Dark;
    currentChoice = choice;
    currentTheme = dark ? &kDarkTheme : &kLightTheme;
    QApplication::setPalette(paletteOf(theme()));
    QToolTip::setPalette(paletteOf(theme()));
    for (QWidget* window : std::as_const(windows))
        useThemeIn(*window);
}

void useThemeIn(QWidget& window)
{
    window.setProperty(kThemedProperty, true);
    window.setStyleSheet(styleSheetOf(theme()));
}

void followSystemTheme()
{
    if (currentChoice == ThemeChoice::System)
        applyTheme(currentChoice);
}

QIcon themedIcon(const QString& name)
{
    return QIcon(new ThemedIconEngine(resourceBytes(QStringLiteral("icons/%1.svg").arg(name))));
}

QColor withAlpha(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

QColor colors::series(std::size_t index)
{
    static constexpr std::array kSeries{kCompute,      kCommunication, kOverlap,      rgb(0xcc79a7), kAlert,
                                        rgb(0x7ccbee), rgb(0x8a73d6),  rgb(0xd4c63f), rgb(0x9c7a5b), kIdle};
    return kSeries[index % kSeries.size()];
}

QColor colors::ofName(std::string_view name)
{
    // Blues, oranges and yellows of several lightnesses, which stay apart without red-green vision.
    static constexpr std::array<QRgb, 13> kFills{0x7fb0f0, 0xf3b562, 0x6cc9b5, 0xe3a0c3, 0xa9d8f2, 0xe6d876, 0xf0957a,
                                                 0xb0a4ec, 0xb4cf7c, 0x6fbbd9, 0xd9b99b, 0xc5c9f7, 0xf7cdb0};
    std::uint32_t hash = 2166136261U;
    for (const char character : name)
        hash = (hash ^ static_cast<unsigned char>(character)) * 16777619U;
    return rgb(kFills[hash % kFills.size()]);
}

QColor colors::ofRole(Role role)
{
    switch (role) {
    case Role::HostOperator:
        return rgb(0xb0a4ec);
    case Role::RuntimeCall:
        return rgb(0xe3a0c3);
    case Role::Kernel:
        return rgb(0x7fb0f0);
    case Role::Copy:
        return rgb(0x6cc9b5);
    case Role::Collective:
        return rgb(0xf3b562);
    case Role::SubTask:
        return rgb(0xf7cdb0);
    case Role::Wait:
        return rgb(0xd3d7df);
    case Role::Annotation:
        return rgb(0xe6d876);
    default:
        return rgb(0xc0c6d2);
    }
}

} // namespace stepscope::views
