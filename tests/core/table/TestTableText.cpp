#include "core/table/TableText.h"
#include "tests/support/TestRegistry.h"

#include <nlohmann/json.hpp>

namespace stepscope::test {

class TestTableText : public QObject {
    Q_OBJECT

    static Report hostileReport()
    {
        using Row = std::pair<std::string, std::optional<TimeNs>>;
        return {{},
                {{"rows", verbatim("Rows"),
                  TableOf(std::vector<Row>{{"=cmd|'/c calc'!A1", 1736408883704643212},
                                           {"a,\"b\"\x1b[2J\xff", std::nullopt}})
                      .add("name", verbatim("Name"), CellKind::Text, &Row::first)
                      .add("total_ns", verbatim("Total"), CellKind::Duration, &Row::second)
                      .build()}}};
    }

    std::string m_out;
    TextSink m_sink = [this](std::string_view text) { m_out += text; };

private slots:
    void init() { m_out.clear(); }

    void csvHoldsNoFormulas()
    {
        writeCsv(hostileReport().sections[0].table, m_sink);
        COMPARE(m_out,
                "name,total_ns\n'=cmd|'/c calc'!A1,1736408883704643212\n\"a,\"\"b\"\"\\u001b[2J\xEF\xBF\xBD\",\n");
        COMPARE(csvField(std::int64_t{-5}, CellKind::Duration), "-5");
    }

    void jsonIsValidAndExact()
    {
        writeJson(hostileReport(), m_sink);
        const nlohmann::json document = nlohmann::json::parse(m_out);
        COMPARE(document["rows"][0]["total_ns"].get<TimeNs>(), 1736408883704643212);
        QVERIFY(document["rows"][1]["total_ns"].is_null());
        QVERIFY(document["diagnostics"].is_array());
    }

    void textIsAlignedAndHoldsNoEscapeCodes()
    {
        writeText(hostileReport(), m_sink);
        COMPARE(
            m_out,
            "Name                      Total\n=cmd|'/c calc'!A1  1736408884 s\na,\"b\"\\u001b[2J\xEF\xBF\xBD              -\n");
    }
};

STEPSCOPE_TEST(TestTableText)

} // namespace stepscope::test

#include "TestTableText.moc"
