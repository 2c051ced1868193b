#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestNsight : public QObject {
    Q_OBJECT

private slots:
    void tablesBecomeLinkedSlices()
    {
        const Opened profile(nsightProfile());
        const Rank& rank = *profile.rank;
        COMPARE(profile.problems(), "");
        COMPARE(fmt::format("{} {} {}", rank.deviceName, rank.sliceCount(), rank.instantCount()), "Synthetic GPU 6 1");
        const SliceId kernel = profile.all("void gemm<float>(int)").at(0);
        COMPARE(rank.slice(kernel).durationNs, 3000);
        COMPARE(profile.argument("(int)", "grid"), "64,1,1");
        COMPARE(rank.slice(kernel).launcher, profile.all("cudaLaunchKernel").at(0));
        COMPARE(rank.hostOperatorOf(kernel), profile.all("aten::mm").at(0));
        COMPARE(rank.trackOf(rank.slice(kernel).launcher).info.name, "Thread 7");
        COMPARE(rank.role(profile.slice("AllReduce")), Role::Collective);
        COMPARE(rank.detail(profile.slice("Memcpy HtoD")).bytes, 4096);
        COMPARE(rank.steps.at(0).number, 4);
    }

    void processesAreRanksInDeviceOrder()
    {
        const Opened profile(
            Files{{"r.sqlite",
                   databaseBytes(
                       R"sql(CREATE TABLE StringIds(id, value); INSERT INTO StringIds VALUES (1,'first'),(2,'second');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, "end", deviceId, streamId, globalPid, shortName);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1,2,1,7,16777216,2),(1,2,0,7,33554432,1);)sql")}});
        COMPARE(discoverRuns(profile.folder.path()).value()[0].ranks.size(), 2);
        COMPARE(profile.rank->sliceCount(), 1);
        COMPARE(profile.all("first").size(), 1);
    }

    void unifiedMemoryCopiesHaveADirection()
    {
        const Opened profile(Files{{"r.sqlite", databaseBytes(R"sql(CREATE TABLE StringIds(id, value);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY(start, "end", deviceId, streamId, copyKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (1,2,0,7,12);)sql")}});
        COMPARE(profile.all("Memcpy DtoH (Unified)").size(), 1);
    }
};

STEPSCOPE_TEST(TestNsight)

} // namespace stepscope::test

#include "TestNsight.moc"
