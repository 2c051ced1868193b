#include "views/memory/BaseChoice.h"

#include "views/session/ProfileOpener.h"
#include "views/widgets/Controls.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QComboBox>

namespace stepscope::views {
namespace {

/// The items of the list. The base that is in force follows them.
enum BaseItem : std::uint8_t { NoBase, ChosenInstant, OtherFile, BaseInForce };

} // namespace

Holdings MemoryBase::holders(const Rank& shown, const std::string& device, HolderKind kind, const Job& job) const
{
    if (timeNs)
        return holdersAt(shown, {device, *timeNs}, kind, job);
    const std::vector<int> numbers = profile->rankNumbers();
    const Result<RankPtr> rank =
        profile->load(std::ranges::count(numbers, shown.number) > 0 ? shown.number : numbers.front(), job);
    if (!rank)
        throw std::runtime_error(rank.error().text());
    const std::optional<std::string> ownDevice = deviceLike(**rank, device);
    if (!ownDevice)
        throw std::runtime_error(msg("The base has no memory records to compare rank %1 with.", shown.number).text());
    return holdersAt(**rank, lastMoment(**rank, *ownDevice, {}), kind, job);
}

BaseChoice::BaseChoice(Session& session) : m_opener(new ProfileOpener(this, session.profile()->options()))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    // Qualified, as lupdate loses the class in this constructor.
    m_choice = addChoice(
        row, BaseChoice::tr("Compare with"),
        {BaseChoice::tr("Nothing"), BaseChoice::tr("The chosen instant"), BaseChoice::tr("The end of another file…")},
        [this] { choose(); });
    connect(m_opener, &ProfileOpener::opened, this, [this](const std::shared_ptr<Profile>& profile) {
        setBase(MemoryBase{.profile = profile}, qs(profile->run().name));
    });
}

void BaseChoice::offerInstant(TimeNs timeNs, const QString& text)
{
    m_offered = {timeNs, text};
}

void BaseChoice::forgetInstant()
{
    if (m_base && m_base->timeNs) {
        const QSignalBlocker quiet(this);
        setBase({}, {});
    }
}

void BaseChoice::choose()
{
    if (m_choice->currentIndex() == NoBase) {
        setBase({}, {});
    } else if (m_choice->currentIndex() == ChosenInstant) {
        setBase(MemoryBase{.timeNs = m_offered.first}, m_offered.second);
    } else if (m_choice->currentIndex() == OtherFile) {
        m_choice->setCurrentIndex(m_base ? BaseInForce : NoBase);
        askOpenFile(this, tr("Open an earlier snapshot"), {},
                    [this](const std::filesystem::path& path) { m_opener->open(path); });
    }
}

void BaseChoice::setBase(std::optional<MemoryBase> base, const QString& text)
{
    m_base = std::move(base);
    m_choice->removeItem(BaseInForce);
    if (m_base)
        m_choice->addItem(text);
    m_choice->setCurrentIndex(m_base ? BaseInForce : NoBase);
    emit changed();
}

} // namespace stepscope::views
