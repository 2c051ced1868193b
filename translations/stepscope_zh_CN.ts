<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>SeriesPlot</name>
    <message>
        <source>Since the first sample (not on the timeline's clock)</source>
        <translation>自首个采样起（不在时间线的时钟上）</translation>
    </message>
</context>
<context>
    <name>SliceDetails</name>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Captured from</source>
        <translation>图捕获来源</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Source line</source>
        <translation>源码行</translation>
    </message>
    <message>
        <source>Launch latency</source>
        <translation>下发延迟</translation>
    </message>
    <message>
        <source>Queue time</source>
        <translation>排队时间</translation>
    </message>
    <message>
        <source>Launched</source>
        <translation>已下发</translation>
    </message>
    <message>
        <source>%1 device tasks, %2 in all</source>
        <translation>%1 个 Device 任务，共 %2</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Input types</source>
        <translation>输入类型</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Track</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>%1, rank %2</source>
        <translation>%1，Rank %2</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>函数签名</translation>
    </message>
    <message>
        <source>Timestamp</source>
        <translation>时间戳</translation>
    </message>
    <message>
        <source>Copy the details to get all %1 lines.</source>
        <translation>复制详情可得到全部 %1 行。</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>关联</translation>
    </message>
    <message>
        <source>Call stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Parents</source>
        <translation>父级</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Raw ids</source>
        <translation>原始 ID</translation>
    </message>
    <message>
        <source>Calls with this name</source>
        <translation>同名调用</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>%1, of which %2 are slower</source>
        <translation>%1，其中 %2 次更慢</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Average</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Slowest</source>
        <translation>最慢</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一个</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一个</translation>
    </message>
</context>
<context>
    <name>TimelineMouse</name>
    <message>
        <source>Cursor at %1</source>
        <translation>光标位于 %1</translation>
    </message>
</context>
<context>
    <name>core</name>
    <message>
        <source>%1 %2 comes out above the peak, so its model or the peak is in doubt.</source>
        <translation>%1 %2 的结果超过了峰值，因此其开销模型或峰值可能有误。</translation>
    </message>
    <message>
        <source>%1 %2 reaches %3 of its limit, where the other large calls of its class reach %4.</source>
        <translation>%1 %2 只达到硬件极限的 %3，而同类的其他大型调用可达 %4。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>%1 (Cases like this: %2)</source>
        <translation>%1（同类情况共 %2 处）</translation>
    </message>
    <message>
        <source>%1 (operator %2) is a source, and its queue is only %3 full.</source>
        <translation>%1（算子 %2）是数据源，其队列占用率仅为 %3。</translation>
    </message>
    <message>
        <source>%1 (rank %2)</source>
        <translation>%1 个（Rank %2）</translation>
    </message>
    <message>
        <source>%1 It is made with two kinds of memory, and the profile does not say which; %2 fits its largest kernels best.</source>
        <translation>%1 该芯片有两种内存规格，性能数据未注明是哪一种；%2 与其最大的 Kernel 最吻合。</translation>
    </message>
    <message>
        <source>%1 It is the member “%2”.</source>
        <translation>%1出错的成员是“%2”。</translation>
    </message>
    <message>
        <source>%1 No profile was found in the rest.</source>
        <translation>%1其余部分中未找到性能数据。</translation>
    </message>
    <message>
        <source>%1 Only the planes before it are read.</source>
        <translation>%1 只读取了它之前的 Plane。</translation>
    </message>
    <message>
        <source>%1 Run summarize again to replace it.</source>
        <translation>%1 请重新运行 summarize 以替换它。</translation>
    </message>
    <message>
        <source>%1 The slowest stage would limit it first: %2</source>
        <translation>%1 最慢的阶段会最先成为限制：%2</translation>
    </message>
    <message>
        <source>%1 What comes before is kept.</source>
        <translation>%1 之前的内容已保留。</translation>
    </message>
    <message>
        <source>%1 a step of the critical path goes to: %2.</source>
        <translation>每次迭代的关键路径上有 %1 花在：%2。</translation>
    </message>
    <message>
        <source>%1 a step of the critical path is matrix work in FP32. This device's peak is %2 for that, and %3 for 16 bits.</source>
        <translation>每次迭代的关键路径上有 %1 是 FP32 矩阵运算。此 Device 的 FP32 峰值为 %2，而 16 位峰值为 %3。</translation>
    </message>
    <message>
        <source>%1 a step of the critical path recomputes activations, while at most %2 of the device's %3 are in use.</source>
        <translation>每次迭代的关键路径上有 %1 用于重计算激活值，而 Device 的 %3 内存最多只用了 %2。</translation>
    </message>
    <message>
        <source>%1 a step of the critical path recomputes activations. The profile does not show how much memory is to spare for keeping them.</source>
        <translation>每次迭代的关键路径上有 %1 用于重计算激活值。性能数据无法说明还有多少空余内存可用来保留它们。</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 bandwidth</source>
        <translation>%1 带宽</translation>
    </message>
    <message>
        <source>%1 claims rank %2 too, and is not read. Either may be of another job, so this rank is not compared with the others. Remove the wrong one.</source>
        <translation>%1 也自称是 Rank %2，未予读取。两者之一可能来自其他作业，因此该 Rank 不与其他 Rank 比较。请移除错误的那一个。</translation>
    </message>
    <message>
        <source>%1 drops from %2 to %3.</source>
        <translation>%1 从 %2 降到 %3。</translation>
    </message>
    <message>
        <source>%1 events</source>
        <translation>%1 个事件</translation>
    </message>
    <message>
        <source>%1 has a NaN in %2 %3.</source>
        <translation>%1 的 %2 %3 中有 NaN。</translation>
    </message>
    <message>
        <source>%1 has an infinity in %2 %3.</source>
        <translation>%1 的 %2 %3 中有无穷值。</translation>
    </message>
    <message>
        <source>%1 in stage %2</source>
        <translation>Stage %2 为 %1</translation>
    </message>
    <message>
        <source>%1 is damaged or from a newer Stepscope, so settings are neither used nor saved.</source>
        <translation>%1 已损坏或来自更新版本的 Stepscope，因此不会使用或保存设置。</translation>
    </message>
    <message>
        <source>%1 is of a rank that this run lacks. Remove it, or choose an empty folder.</source>
        <translation>%1 属于本次运行中没有的 Rank。请删除它，或改用空文件夹。</translation>
    </message>
    <message>
        <source>%1 is the bottleneck</source>
        <translation>%1 是瓶颈</translation>
    </message>
    <message>
        <source>%1 of %2 (rank %3)</source>
        <translation>%2 个中的 %1 个（Rank %3）</translation>
    </message>
    <message>
        <source>%1 of device work was launched before the recording began, and is left out.</source>
        <translation>有 %1 的 Device 任务在采集开始前就已下发，未计入统计。</translation>
    </message>
    <message>
        <source>%1 of device work was launched before the recording began, so its phase is not known.</source>
        <translation>有 %1 的 Device 任务在采集开始前就已下发，因此所属阶段未知。</translation>
    </message>
    <message>
        <source>%1 of matrix work</source>
        <translation>矩阵运算量 %1</translation>
    </message>
    <message>
        <source>%1 of the device time of rank %2 was launched by no recorded operator.</source>
        <translation>Rank %2 的 Device 耗时中有 %1 不是由已记录的算子下发的。</translation>
    </message>
    <message>
        <source>%1 of the span</source>
        <translation>占跨度的 %1</translation>
    </message>
    <message>
        <source>%1 of the step</source>
        <translation>占迭代的 %1</translation>
    </message>
    <message>
        <source>%1 of the time of matmuls, convolutions and attentions has no model, so a step's FLOPs and its share of the peak are too low.</source>
        <translation>矩阵乘、卷积和 Attention 的耗时中有 %1 没有开销模型，因此每次迭代的 FLOPs 及其占峰值的比例偏低。</translation>
    </message>
    <message>
        <source>%1 on rank %2, the highest</source>
        <translation>Rank %2 的 %1，各 Rank 中最高</translation>
    </message>
    <message>
        <source>%1 operators were launched through aclopCompileAndExecute, which shows that jit_compile is on.</source>
        <translation>有 %1 个算子通过 aclopCompileAndExecute 下发，说明 jit_compile 已开启。</translation>
    </message>
    <message>
        <source>%1 ran out of memory for %2, though %3 was free in segments that are partly in use. The largest free block was %4.</source>
        <translation>%1 在申请 %2 时内存不足，而部分占用的内存段中还有 %3 空闲。最大的空闲块为 %4。</translation>
    </message>
    <message>
        <source>%1 size</source>
        <translation>%1 数据量</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
    <message>
        <source>%1. That costs %2 a step.</source>
        <translation>%1。每次迭代因此损失 %2。</translation>
    </message>
    <message>
        <source>%1/s</source>
        <translation>%1/s</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: It has no rank %2. Its ranks are: %3.</source>
        <translation>%1：没有 Rank %2。现有的 Rank：%3。</translation>
    </message>
    <message>
        <source>%1: It has no step time in the selection, so there is nothing to check.</source>
        <translation>%1：所选范围内没有迭代耗时，因此无从检查。</translation>
    </message>
    <message>
        <source>%1: It holds %2 runs. Name the path of one, or pick it with %3 N.</source>
        <translation>%1：其中有 %2 次运行。请给出其中一次的路径，或用 %3 N 选择。</translation>
    </message>
    <message>
        <source>%1=%2 and %3=%4 name no share of the work.</source>
        <translation>%1=%2 和 %3=%4 没有指定有效的工作份额。</translation>
    </message>
    <message>
        <source>(%1 times)</source>
        <translation>（%1 次）</translation>
    </message>
    <message>
        <source>(before the recording)</source>
        <translation>（记录开始之前）</translation>
    </message>
    <message>
        <source>(from launch to start)</source>
        <translation>（从下发到开始）</translation>
    </message>
    <message>
        <source>(host time between operators)</source>
        <translation>（算子之间的 Host 时间）</translation>
    </message>
    <message>
        <source>(launched before the recording)</source>
        <translation>（记录开始前已下发）</translation>
    </message>
    <message>
        <source>(no link to the host)</source>
        <translation>（未关联到 Host）</translation>
    </message>
    <message>
        <source>(no module)</source>
        <translation>（无模块）</translation>
    </message>
    <message>
        <source>(no operator)</source>
        <translation>（无算子）</translation>
    </message>
    <message>
        <source>(no phase)</source>
        <translation>（无阶段）</translation>
    </message>
    <message>
        <source>(no stack)</source>
        <translation>（无调用栈）</translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <translation>（未记录）</translation>
    </message>
    <message>
        <source>(replayed graph)</source>
        <translation>（回放的图）</translation>
    </message>
    <message>
        <source>(waits between tasks)</source>
        <translation>（任务之间的等待）</translation>
    </message>
    <message>
        <source>A CUDA graph was recorded as a whole, so any gaps and collectives in it count as compute. To see its kernels, record with: nsys profile --cuda-graph-trace=node</source>
        <translation>CUDA Graph 是作为整体采集的，因此其中的空闲和集合通信都计为计算。要查看其中的 Kernel，请这样采集：nsys profile --cuda-graph-trace=node</translation>
    </message>
    <message>
        <source>A backslash that starts no escape is kept as text (first near byte %1).</source>
        <translation>不构成转义的反斜杠按文本保留（首次出现在字节 %1 附近）。</translation>
    </message>
    <message>
        <source>A begin with no end runs to the end of the trace.</source>
        <translation>没有结束事件的开始事件将持续到 trace 末尾。</translation>
    </message>
    <message>
        <source>A comma is missing or left over after an event (first at byte %1).</source>
        <translation>事件之后缺少逗号或有多余逗号（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>A counter event holds no finite number, and is skipped (first at byte %1).</source>
        <translation>计数器事件不含有限数值，已跳过（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>A file of rank %1 is cut short or damaged. These figures lack what was lost, so work may be missing and show as idle time.</source>
        <translation>Rank %1 的一个文件被截断或已损坏。这些数据不含丢失的部分，因此可能有任务缺失并显示为空闲。</translation>
    </message>
    <message>
        <source>A file was cut while it was in use. Run the command again.</source>
        <translation>有文件在使用过程中被截断。请重新运行该命令。</translation>
    </message>
    <message>
        <source>A link of rank %1 is slow</source>
        <translation>Rank %1 有一条慢链路</translation>
    </message>
    <message>
        <source>A long pause after iteration %1 is taken for a wait for requests, and belongs to no step.</source>
        <translation>迭代 %1 之后的长时间停顿被视为等待请求，不属于任何迭代。</translation>
    </message>
    <message>
        <source>A mark on rank %1.</source>
        <translation>Rank %1 上的一个标记。</translation>
    </message>
    <message>
        <source>A negative duration is taken as 0 (first at byte %1).</source>
        <translation>负的耗时按 0 处理（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>A negative duration is taken as 0.</source>
        <translation>负的耗时按 0 处理。</translation>
    </message>
    <message>
        <source>A part of the model is compiled, and this chain lies outside it. Look for a graph break around it, or use a fused operator.</source>
        <translation>模型已部分编译，但这条算子链不在其中。请检查其附近是否有断图（graph break），或改用融合算子。</translation>
    </message>
    <message>
        <source>A performance report by Stepscope</source>
        <translation>Stepscope 性能分析报告</translation>
    </message>
    <message>
        <source>A profile that marks no steps is taken as one step, from its first kernel to its last.</source>
        <translation>未标记迭代的性能数据按一次迭代处理，从第一个 Kernel 到最后一个。</translation>
    </message>
    <message>
        <source>A range of %1 on rank %2.</source>
        <translation>Rank %2 上长 %1 的一段范围。</translation>
    </message>
    <message>
        <source>A record does not start as the profiler writes them, and is skipped.</source>
        <translation>有记录的开头与 Profiler 的格式不符，已跳过。</translation>
    </message>
    <message>
        <source>A record is longer than %1; the rest of the file was not read.</source>
        <translation>有记录长于 %1；文件的其余部分未读取。</translation>
    </message>
    <message>
        <source>A record of %1 has no valid times, and is left out.</source>
        <translation>%1 中有一条记录没有有效的时间，已略去。</translation>
    </message>
    <message>
        <source>A row of the table %1 lacks a value that is needed.</source>
        <translation>表 %1 中有一行缺少必需的值。</translation>
    </message>
    <message>
        <source>A sample that is not a finite number is skipped.</source>
        <translation>已跳过不是有限数值的采样。</translation>
    </message>
    <message>
        <source>A segment or a block has no valid address and size, and is left out.</source>
        <translation>有内存段或内存块缺少有效的地址和大小，已略去。</translation>
    </message>
    <message>
        <source>A setting costs time</source>
        <translation>某项配置拖慢了迭代</translation>
    </message>
    <message>
        <source>A slice has no "dur", which is taken as 0 (first at byte %1).</source>
        <translation>事件没有 "dur"，按 0 处理（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>A string holds a raw control character, which is kept (first near byte %1).</source>
        <translation>字符串含未转义的控制字符，已保留（首次出现在字节 %1 附近）。</translation>
    </message>
    <message>
        <source>A structure in the pickle contains itself, at byte %1.</source>
        <translation>pickle 中有结构包含了自身，位于字节 %1。</translation>
    </message>
    <message>
        <source>A summary holds all steps. Give --steps to the command that reads it.</source>
        <translation>摘要包含所有迭代。请把 --steps 传给读取摘要的命令。</translation>
    </message>
    <message>
        <source>A summary leaves out annotations and waits, so some causes show as plain host time. Open the rank's full profile for them.</source>
        <translation>摘要不含标注和等待，因此部分原因只显示为普通 Host 时间。请打开该 Rank 的完整性能数据查看。</translation>
    </message>
    <message>
        <source>A synthetic pair of start times.</source>
        <translation>一对合成的起始时间。</translation>
    </message>
    <message>
        <source>A task of the timeline has no row here, and is not counted as a kernel.</source>
        <translation>时间线上的某个任务在此没有对应行，不计为 Kernel。</translation>
    </message>
    <message>
        <source>A typical step: step %1 of rank %2</source>
        <translation>一次典型迭代：Rank %2 的迭代 %1</translation>
    </message>
    <message>
        <source>ACLNN_CACHE_LIMIT=%1 keeps few operators cached.</source>
        <translation>ACLNN_CACHE_LIMIT=%1 使得能缓存的算子很少。</translation>
    </message>
    <message>
        <source>AI Core metrics</source>
        <translation>AI Core 指标</translation>
    </message>
    <message>
        <source>ASCEND_GLOBAL_LOG_LEVEL=%1 makes the runtime log more than errors.</source>
        <translation>ASCEND_GLOBAL_LOG_LEVEL=%1 使运行时记录错误以外的日志。</translation>
    </message>
    <message>
        <source>ASCEND_LAUNCH_BLOCKING=1 makes the host wait for each kernel.</source>
        <translation>ASCEND_LAUNCH_BLOCKING=1 使 Host 等待每个 Kernel 执行完毕。</translation>
    </message>
    <message>
        <source>About %1 a step is written by one elementwise, layout or reduction kernel only for the next to read. The costliest chain is: %2.</source>
        <translation>每次迭代约有 %1 数据由逐元素、布局转换或归约 Kernel 写出，只是为了供下一个 Kernel 读取。耗时最多的算子链是：%2。</translation>
    </message>
    <message>
        <source>Above the bandwidth: its data may have stayed in the cache</source>
        <translation>高于内存带宽：数据可能留在了缓存中</translation>
    </message>
    <message>
        <source>Above the peak: the model is in doubt</source>
        <translation>高于峰值：开销模型存疑</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>优化建议</translation>
    </message>
    <message>
        <source>After each step</source>
        <translation>每次迭代之后</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>Aligned</source>
        <translation>已对齐</translation>
    </message>
    <message>
        <source>Alive at that time</source>
        <translation>该时刻存活</translation>
    </message>
    <message>
        <source>Alive at the graphs' peak</source>
        <translation>图峰值时存活</translation>
    </message>
    <message>
        <source>Alive at the peak</source>
        <translation>峰值时存活</translation>
    </message>
    <message>
        <source>All of its work is taken as one step, warm-up included. %1</source>
        <translation>其全部任务被当作一个迭代，包括预热。%1</translation>
    </message>
    <message>
        <source>All rows are assumed to be in a group</source>
        <translation>假定所有行都属于某个分组</translation>
    </message>
    <message>
        <source>All the device's work on rank %1</source>
        <translation>Rank %1 的全部 Device 任务</translation>
    </message>
    <message>
        <source>Allocated memory grows with each step</source>
        <translation>已分配内存随每次迭代增长</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>申请时间</translation>
    </message>
    <message>
        <source>Allocating holds up the start</source>
        <translation>内存分配拖慢了启动</translation>
    </message>
    <message>
        <source>An end with no begin is skipped.</source>
        <translation>已跳过没有开始事件的结束事件。</translation>
    </message>
    <message>
        <source>An event has no valid address and size, and is left out.</source>
        <translation>有事件缺少有效的地址和大小，已略去。</translation>
    </message>
    <message>
        <source>An event is empty or has no "ph", and is skipped (first at byte %1).</source>
        <translation>事件为空或没有 "ph"，已跳过（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>An event is not valid JSON, and was recovered (first at byte %1).</source>
        <translation>事件不是有效的 JSON，已恢复（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>An event lies more than 146 years from zero, and is skipped.</source>
        <translation>事件距零点超过 146 年，已跳过。</translation>
    </message>
    <message>
        <source>An event of %1 does not fit the state after it, so the history may have a gap. Figures before it may be wrong.</source>
        <translation>%1 的某个事件与其后的状态不符，历史记录可能有缺失。此前的数值可能有误。</translation>
    </message>
    <message>
        <source>An event's "ts" has lost its last digits to scientific notation, so the event is not where it happened (first at byte %1).</source>
        <translation>事件的 "ts" 因科学计数法丢失了末几位，因此该事件不在其实际发生的位置（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>An event's "ts" or "dur" is missing, no number, or beyond 146 years, and the event is skipped (first at byte %1).</source>
        <translation>事件的 "ts" 或 "dur" 缺失、不是数字或超过 146 年，已跳过该事件（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>An expected saving comes from replaying one rank. The job gains it only where no other rank then holds the step up.</source>
        <translation>预期节省来自对单个 Rank 的回放。只有其他 Rank 不再拖慢该迭代时，整个作业才能获得这部分收益。</translation>
    </message>
    <message>
        <source>Annotation</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Asked for</source>
        <translation>申请大小</translation>
    </message>
    <message>
        <source>At byte %1, the pickle passes a limit of %2 values.</source>
        <translation>在字节 %1 处，pickle 的值超过了 %2 个的上限。</translation>
    </message>
    <message>
        <source>At its end</source>
        <translation>结束时</translation>
    </message>
    <message>
        <source>At its peak, %1 has %2 reserved for %3 in use. %4 is free in segments that are partly in use, and the largest free block is %5.</source>
        <translation>在峰值时，%1 预留了 %2，实际使用 %3。部分占用的内存段中有 %4 空闲，最大的空闲块为 %5。</translation>
    </message>
    <message>
        <source>At node</source>
        <translation>所在节点</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>Attention</translation>
    </message>
    <message>
        <source>Average size</source>
        <translation>平均大小</translation>
    </message>
    <message>
        <source>Average</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Avoid the copies that are not needed, and run the others on a stream of their own, ahead of their use.</source>
        <translation>去掉不必要的拷贝，其余拷贝放到单独的流上，在使用之前提前执行。</translation>
    </message>
    <message>
        <source>Axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Backward ends</source>
        <translation>反向结束</translation>
    </message>
    <message>
        <source>Backward operator</source>
        <translation>反向算子</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>Base calls</source>
        <translation>基线调用次数</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Base: %1</source>
        <translation>基线：%1</translation>
    </message>
    <message>
        <source>Basis</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>Behind it</source>
        <translation>背后原因</translation>
    </message>
    <message>
        <source>Between the stages of a pipeline this is mostly waiting: use more micro-batches, and balance the stages. Otherwise, start the transfers earlier, beside compute.</source>
        <translation>在流水线各 Stage 之间，这主要是等待：请增加 micro-batch 数量并均衡各 Stage。其他情况下，请提前发起传输，使其与计算并行。</translation>
    </message>
    <message>
        <source>Beyond its like</source>
        <translation>超出同类</translation>
    </message>
    <message>
        <source>Beyond its limit</source>
        <translation>超出极限</translation>
    </message>
    <message>
        <source>Beyond the limit: %1</source>
        <translation>超出极限：%1</translation>
    </message>
    <message>
        <source>Block dim</source>
        <translation>Block Dim</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Blocking calls drain the device</source>
        <translation>阻塞调用使 Device 排空</translation>
    </message>
    <message>
        <source>Blocks before</source>
        <translation>之前的块数</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块数</translation>
    </message>
    <message>
        <source>Bottleneck</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>Bound</source>
        <translation>受限于</translation>
    </message>
    <message>
        <source>Broadcast less often. Ranks that arrive early also wait here for the others, so check that they start their steps together.</source>
        <translation>请降低广播频率。先到的 Rank 也会在此等待其他 Rank，因此请检查各 Rank 是否同时开始迭代。</translation>
    </message>
    <message>
        <source>Bubble that the schedule explains</source>
        <translation>调度固有的空泡</translation>
    </message>
    <message>
        <source>Bubble</source>
        <translation>空泡</translation>
    </message>
    <message>
        <source>Bus bandwidth</source>
        <translation>总线带宽</translation>
    </message>
    <message>
        <source>Busiest pipe</source>
        <translation>最忙的流水</translation>
    </message>
    <message>
        <source>Busy share of each thread (derived)</source>
        <translation>各线程的忙碌占比（推算）</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>By kind and size</source>
        <translation>按类别和数据量</translation>
    </message>
    <message>
        <source>Bytes that are not UTF-8 become U+FFFD (first near byte %1). If the file has another encoding, name it with --encoding.</source>
        <translation>非 UTF-8 的字节已替换为 U+FFFD（首次出现在字节 %1 附近）。若文件使用其他编码，请用 --encoding 指定。</translation>
    </message>
    <message>
        <source>CANN version</source>
        <translation>CANN 版本</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>Call recompute() on fewer cells, as far as memory allows.</source>
        <translation>在内存允许的范围内，减少调用 recompute() 的 Cell。</translation>
    </message>
    <message>
        <source>Call torch_npu.npu.set_compile_mode(jit_compile=False).</source>
        <translation>请调用 torch_npu.npu.set_compile_mode(jit_compile=False)。</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>Capture the step as a graph (TorchAir or torch.npu.NPUGraph), set TASK_QUEUE_ENABLE=2, or use larger batches, so that each launch carries more work.</source>
        <translation>将迭代捕获为图（TorchAir 或 torch.npu.NPUGraph），设置 TASK_QUEUE_ENABLE=2，或增大 batch，使每次下发携带更多任务。</translation>
    </message>
    <message>
        <source>Capture the step as a graph, or use larger batches, so that each launch carries more work.</source>
        <translation>将迭代捕获为图，或增大 batch，使每次下发携带更多任务。</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Caveats that are left out for lack of room: %1</source>
        <translation>因篇幅所限，略去了 %1 条注意事项</translation>
    </message>
    <message>
        <source>Caveats</source>
        <translation>注意事项</translation>
    </message>
    <message>
        <source>Chains of small operators are not fused</source>
        <translation>成串的小算子没有融合</translation>
    </message>
    <message>
        <source>Change in percent</source>
        <translation>变化百分比</translation>
    </message>
    <message>
        <source>Change in step time</source>
        <translation>迭代耗时的变化</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Changes by holder</source>
        <translation>各持有者的变化</translation>
    </message>
    <message>
        <source>Check that device's clock, temperature, power limit and memory errors, and what else runs on it. If it stays slow, replace its node.</source>
        <translation>请检查该 Device 的频率、温度、功耗上限和内存错误，以及其上是否运行着其他任务。如果仍然很慢，请更换该节点。</translation>
    </message>
    <message>
        <source>Check that the caching allocator is on and that nothing empties it between steps. If memory is tight, leave it some headroom, and set expandable_segments:True in %1.</source>
        <translation>请确认缓存分配器已开启，且迭代之间没有代码清空它。如果内存紧张，请留出余量，并在 %1 中设置 expandable_segments:True。</translation>
    </message>
    <message>
        <source>Check that the group uses the fast interconnect rather than sockets or the host's memory, and test its links.</source>
        <translation>请确认该通信域使用的是高速互联，而不是 Socket 或 Host 内存，并测试其链路。</translation>
    </message>
    <message>
        <source>Check the device's temperature, its cooling and its power cap.</source>
        <translation>请检查 Device 的温度、散热和功耗上限。</translation>
    </message>
    <message>
        <source>Check the group's links and switches for lost packets, and that flow control is set alike on all of them.</source>
        <translation>请检查该通信域的链路和交换机是否丢包，以及各处的流控配置是否一致。</translation>
    </message>
    <message>
        <source>Check the ports, the cable and the switch between ranks %1 and %2 for errors, retransmissions and other traffic.</source>
        <translation>请检查 Rank %1 与 %2 之间的端口、线缆和交换机是否有错误、重传或其他流量。</translation>
    </message>
    <message>
        <source>Check the ports, the cables and the switch of that rank for errors, retransmissions and other traffic.</source>
        <translation>请检查该 Rank 的端口、线缆和交换机是否有错误、重传或其他流量。</translation>
    </message>
    <message>
        <source>Checkpoint fewer layers, or only their cheap operators, as far as memory allows.</source>
        <translation>在内存允许的范围内，减少重计算的层数，或只重计算其中开销小的算子。</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>算子类别</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>算子类别</translation>
    </message>
    <message>
        <source>Click to give all %1 lanes their full height.</source>
        <translation>单击可将全部 %1 层完整展开。</translation>
    </message>
    <message>
        <source>Clock rate</source>
        <translation>主频</translation>
    </message>
    <message>
        <source>Clock skew from the lowest rank</source>
        <translation>相对最小 Rank 的时钟偏差</translation>
    </message>
    <message>
        <source>Clock skew</source>
        <translation>时钟偏差</translation>
    </message>
    <message>
        <source>Clock</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>Clocks</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Collective sub-task</source>
        <translation>集合通信子任务</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Collectives are slow in the group %1</source>
        <translation>通信域 %1 的集合通信很慢</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Communication by group</source>
        <translation>各通信域的通信</translation>
    </message>
    <message>
        <source>Communication runs with no compute beside it</source>
        <translation>通信期间没有计算与之重叠</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Compare it with an ordinary step. Warm-up, checkpoints, evaluation, logging and new shapes are the usual reasons.</source>
        <translation>请与普通迭代对比。常见原因有预热、保存检查点、评估、日志和新的形状。</translation>
    </message>
    <message>
        <source>Compare that rank with another. Even out its share of the data, and check its device and what else runs on its host.</source>
        <translation>请将该 Rank 与其他 Rank 对比。均衡其数据份额，并检查其 Device 以及 Host 上运行的其他程序。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Compile the step (torch.compile) or capture it as a CUDA graph, or use larger batches, so that each launch carries more work.</source>
        <translation>编译该迭代（torch.compile）或将其捕获为 CUDA Graph，或增大 batch，使每次下发携带更多任务。</translation>
    </message>
    <message>
        <source>Compile the step (torch.compile) or capture it as a graph, or use larger batches, so that each launch carries more work.</source>
        <translation>编译该迭代（torch.compile）或将其捕获为图，或增大 batch，使每次下发携带更多任务。</translation>
    </message>
    <message>
        <source>Compile this part of the model (torch.compile), or replace the chain with a fused operator.</source>
        <translation>请编译模型的这一部分（torch.compile），或用融合算子替换这条算子链。</translation>
    </message>
    <message>
        <source>Compile this part of the model with TorchAir, or replace the chain with a fused operator.</source>
        <translation>请用 TorchAir 编译模型的这一部分，或用融合算子替换这条算子链。</translation>
    </message>
    <message>
        <source>Compiling holds the device up for %1 a step, in: %2.</source>
        <translation>编译使 Device 每次迭代等待 %1，发生在：%2。</translation>
    </message>
    <message>
        <source>Compiling holds up the start</source>
        <translation>编译拖慢了启动</translation>
    </message>
    <message>
        <source>Component</source>
        <translation>组件</translation>
    </message>
    <message>
        <source>Compute takes %1.</source>
        <translation>计算耗时：%1。</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Copy task</source>
        <translation>拷贝任务</translation>
    </message>
    <message>
        <source>Copy the data ahead of its use, on a stream of its own, or keep it on the device.</source>
        <translation>在单独的流上提前拷贝数据，或将数据保留在 Device 上。</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核类型</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核数</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Counter samples</source>
        <translation>计数器采样</translation>
    </message>
    <message>
        <source>Counters · %1</source>
        <translation>计数器 · %1</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Cube GFLOP/s</source>
        <translation>Cube GFLOP/s</translation>
    </message>
    <message>
        <source>Cube pipe</source>
        <translation>Cube 流水</translation>
    </message>
    <message>
        <source>Curve</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Data pipeline</source>
        <translation>数据流水线</translation>
    </message>
    <message>
        <source>Data type</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Derived</source>
        <translation>派生</translation>
    </message>
    <message>
        <source>Device in the file</source>
        <translation>文件中的 Device</translation>
    </message>
    <message>
        <source>Device lag</source>
        <translation>Device 滞后</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>Device 内存</translation>
    </message>
    <message>
        <source>Device span</source>
        <translation>Device 跨度</translation>
    </message>
    <message>
        <source>Device time by type and shape</source>
        <translation>按类型和形状统计的 Device 时间</translation>
    </message>
    <message>
        <source>Device · %1</source>
        <translation>Device · %1</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>Double-click its name to go to its events.</source>
        <translation>双击其名称可转到它的事件。</translation>
    </message>
    <message>
        <source>Drop the waits that are not needed. Keep values on the device and read them later or every few steps, and make copies non-blocking, with pinned memory.</source>
        <translation>去掉不必要的等待。将数值保留在 Device 上，稍后或每隔几个迭代再读取；使用锁页内存进行非阻塞拷贝。</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Each gap</source>
        <translation>每个间隙</translation>
    </message>
    <message>
        <source>Each pixel is filled from below by the share of its time that this takes.</source>
        <translation>每个像素自下而上填充，高度表示该项在这段时间中的占比。</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>Elementwise</source>
        <translation>逐元素</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Estimated from the ends of matching collectives.</source>
        <translation>根据相互匹配的集合通信的结束时间估算。</translation>
    </message>
    <message>
        <source>Estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>Even out the ranks' shares: balance the lengths of their samples, the load of their experts, and what only this rank does.</source>
        <translation>请均衡各 Rank 的工作量，包括样本长度、专家负载，以及只由该 Rank 承担的工作。</translation>
    </message>
    <message>
        <source>Events of a phase that Stepscope does not show are skipped (first at byte %1).</source>
        <translation>已跳过 Stepscope 不显示的事件类型（ph）（首次出现在字节 %1）。</translation>
    </message>
    <message>
        <source>Events with no start and no duration are left out of spans and the first view.</source>
        <translation>没有开始时间和耗时的事件不计入跨度和初始视图。</translation>
    </message>
    <message>
        <source>Every timestamp ends in zeros after 15 digits, as a spreadsheet leaves it. Use the file as the profiler wrote it.</source>
        <translation>每个时间戳在 15 位之后都是零，这是电子表格保存的结果。请使用 Profiler 写出的原始文件。</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Execution mode</source>
        <translation>执行模式</translation>
    </message>
    <message>
        <source>Expandable segments are already in use. Allocate long-lived tensors before the first step, and keep shapes the same from step to step.</source>
        <translation>已经启用了可扩展内存段。请在第一次迭代之前申请长期存活的张量，并让各次迭代的形状保持一致。</translation>
    </message>
    <message>
        <source>Expandable</source>
        <translation>可扩展</translation>
    </message>
    <message>
        <source>Expected saving</source>
        <translation>预期节省</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>Exposed wait</source>
        <translation>未掩盖的等待</translation>
    </message>
    <message>
        <source>FLOP</source>
        <translation>FLOP</translation>
    </message>
    <message>
        <source>FLOP/s</source>
        <translation>FLOP/s</translation>
    </message>
    <message>
        <source>FLOPs, of the peak</source>
        <translation>算力利用率</translation>
    </message>
    <message>
        <source>Feeds</source>
        <translation>输出到</translation>
    </message>
    <message>
        <source>Fetch or record the profile of rank %1, to see why it is late. It may itself wait for another rank.</source>
        <translation>请获取或采集 Rank %1 的性能数据，以查明它为何迟到。它自己也可能在等待其他 Rank。</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Find the guard that fails with TORCH_LOGS=recompiles, and warm up every case before measuring.</source>
        <translation>用 TORCH_LOGS=recompiles 找出失效的 guard，并在测量前预热所有情形。</translation>
    </message>
    <message>
        <source>Finding %1: its weightiest evidence, on rank %2, is framed in red.</source>
        <translation>发现 %1：红框内是其最主要的证据，位于 Rank %2。</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>First NaN, infinity or overflow</source>
        <translation>首个 NaN、无穷值或溢出</translation>
    </message>
    <message>
        <source>First forward operator of graph %1</source>
        <translation>图 %1 的首个前向算子</translation>
    </message>
    <message>
        <source>First forward operator</source>
        <translation>首个前向算子</translation>
    </message>
    <message>
        <source>First node</source>
        <translation>首个节点</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>解决办法</translation>
    </message>
    <message>
        <source>Fixpipe</source>
        <translation>Fixpipe 流水</translation>
    </message>
    <message>
        <source>Flow from</source>
        <translation>连线来自</translation>
    </message>
    <message>
        <source>Flow to</source>
        <translation>连线去往</translation>
    </message>
    <message>
        <source>Flows</source>
        <translation>连线</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Folders more than %1 levels down were not searched.</source>
        <translation>未搜索超过 %1 层的文件夹。</translation>
    </message>
    <message>
        <source>For %1 a step the device is idle while the host communicates or waits for other ranks, in: %2.</source>
        <translation>每次迭代有 %1，Device 因 Host 通信或等待其他 Rank 而空闲，发生在：%2。</translation>
    </message>
    <message>
        <source>For %1 a step the device only communicates or waits for other ranks, mostly in: %2. The wait for a slower rank goes only when that rank is faster.</source>
        <translation>每次迭代中有 %1，Device 只在通信或等待其他 Rank，主要在：%2。等待慢卡的时间只有在慢卡变快后才会消失。</translation>
    </message>
    <message>
        <source>For %1 of step %2 of rank %3, launched work does not appear on the device, and the profile does not say why. This counts as idle, but the device may have been busy. Such a step stays out of means where others remain.</source>
        <translation>Rank %3 的迭代 %2 中有 %1，已下发的任务没有出现在 Device 上，性能数据也未说明原因。这段时间计为空闲，但 Device 可能在忙。只要还有其他迭代，此类迭代就不计入平均值。</translation>
    </message>
    <message>
        <source>For %1 on rank %2, launched work does not appear on the device, and the profile does not say why. This counts as idle, but the device may have been busy.</source>
        <translation>Rank %2 上有 %1，已下发的任务没有出现在 Device 上，性能数据也未说明原因。这段时间计为空闲，但 Device 可能在忙。</translation>
    </message>
    <message>
        <source>For one step</source>
        <translation>每次迭代</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Forward and backward</source>
        <translation>前向和反向</translation>
    </message>
    <message>
        <source>Forward operator</source>
        <translation>前向算子</translation>
    </message>
    <message>
        <source>Forward operators run again in the backward pass</source>
        <translation>前向算子在反向传播中被重复执行</translation>
    </message>
    <message>
        <source>Forward starts</source>
        <translation>前向开始</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Free on the device</source>
        <translation>Device 剩余内存</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>From local number</source>
        <translation>源（域内编号）</translation>
    </message>
    <message>
        <source>From rank</source>
        <translation>源 Rank</translation>
    </message>
    <message>
        <source>From the first kernel to the last</source>
        <translation>从第一个 Kernel 到最后一个</translation>
    </message>
    <message>
        <source>From the limit to the mean step</source>
        <translation>从硬件极限到平均迭代耗时</translation>
    </message>
    <message>
        <source>Full profile</source>
        <translation>完整性能数据</translation>
    </message>
    <message>
        <source>Full</source>
        <translation>满</translation>
    </message>
    <message>
        <source>Fuse the messages that do not depend on each other into fewer, larger ones.</source>
        <translation>请把互不依赖的消息合并成更少、更大的消息。</translation>
    </message>
    <message>
        <source>Fuse them with torch.compile or fused operators (in an optimizer, fused=True or foreach=True), or replay them as a graph.</source>
        <translation>用 torch.compile 或融合算子将它们融合（优化器中可用 fused=True 或 foreach=True），或以图的方式重放。</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>间隙</translation>
    </message>
    <message>
        <source>Gather ahead of use, beside the compute before it, or shard over fewer ranks with faster links.</source>
        <translation>在使用之前提前聚合，使其与前面的计算并行；或在链路更快的较少 Rank 之间分片。</translation>
    </message>
    <message>
        <source>Give one SQL statement at a time.</source>
        <translation>每次只能给出一条 SQL 语句。</translation>
    </message>
    <message>
        <source>Give the data loader more workers (num_workers), prefetch batches, and move heavy preprocessing out of the step.</source>
        <translation>为 DataLoader 增加 worker（num_workers），预取 batch，并将繁重的预处理移出迭代。</translation>
    </message>
    <message>
        <source>Give the input pipeline more workers, prefetch more batches, and move heavy preprocessing out of the step.</source>
        <translation>为输入流水线增加 worker，预取更多 batch，并将繁重的预处理移出迭代。</translation>
    </message>
    <message>
        <source>Give the pipeline operator %1 (id %2) more workers with num_parallel_workers, and raise the prefetch size.</source>
        <translation>用 num_parallel_workers 为流水线算子 %1（ID %2）增加并行度，并增大预取量。</translation>
    </message>
    <message>
        <source>Give them a data type that the AI Core supports, such as int32 or float32 for int64 or float64, or use an equivalent operator.</source>
        <translation>为它们使用 AI Core 支持的数据类型，例如用 int32 或 float32 代替 int64 或 float64，或改用等价算子。</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Graphs are replayed already, and this is the host's work around them. Shorten it, bring more of it into the graph, or prepare the next step while this one runs.</source>
        <translation>已经在重放图，这是 Host 在图前后的工作。请缩短这部分工作，将其更多地纳入图中，或在当前迭代运行时准备下一个迭代。</translation>
    </message>
    <message>
        <source>Graphs were captured before the run, and are not on its timeline.</source>
        <translation>图是在本次运行之前捕获的，不在其时间线上。</translation>
    </message>
    <message>
        <source>Graphs</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Grid</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>HF32</source>
        <translation>HF32</translation>
    </message>
    <message>
        <source>Held by the allocator</source>
        <translation>由分配器持有</translation>
    </message>
    <message>
        <source>Holder</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>Holders at that time</source>
        <translation>该时刻的持有者</translation>
    </message>
    <message>
        <source>Holders at the peak</source>
        <translation>峰值时的持有者</translation>
    </message>
    <message>
        <source>Holders when memory ran out</source>
        <translation>内存不足时的持有者</translation>
    </message>
    <message>
        <source>Host events are not aligned with the device's, for lack of %1.</source>
        <translation>由于缺少 %1，Host 事件未与 Device 事件对齐。</translation>
    </message>
    <message>
        <source>Host events are not aligned with the device's. %1</source>
        <translation>Host 事件未与 Device 事件对齐。%1</translation>
    </message>
    <message>
        <source>Host operator</source>
        <translation>Host 算子</translation>
    </message>
    <message>
        <source>Host operators by self time</source>
        <translation>按自身耗时排列的 Host 算子</translation>
    </message>
    <message>
        <source>Host sets the pace</source>
        <translation>受限于 Host</translation>
    </message>
    <message>
        <source>Host · %1</source>
        <translation>Host · %1</translation>
    </message>
    <message>
        <source>Host's own time</source>
        <translation>Host 自身耗时</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Idle gaps</source>
        <translation>空闲间隙</translation>
    </message>
    <message>
        <source>Idle or unrecorded</source>
        <translation>空闲或未记录</translation>
    </message>
    <message>
        <source>Idle time by cause</source>
        <translation>按原因统计的空闲时间</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Idle: %1</source>
        <translation>空闲：%1</translation>
    </message>
    <message>
        <source>If these reduce gradients, overlap them with the backward pass (smaller buckets with bucket_cap_mb, or the trainer's own option), or reduce less often (no_sync) or in a smaller type.</source>
        <translation>如果它们归约的是梯度，请使其与反向计算重叠（用 bucket_cap_mb 减小 bucket，或使用训练框架自身的选项），或降低归约频率（no_sync），或使用更小的数据类型。</translation>
    </message>
    <message>
        <source>If these reduce gradients, start them during the backward pass, or reduce less often or in a smaller type.</source>
        <translation>如果它们归约的是梯度，请在反向计算期间就开始归约，或降低归约频率，或使用更小的数据类型。</translation>
    </message>
    <message>
        <source>In some steps only</source>
        <translation>仅在部分迭代中</translation>
    </message>
    <message>
        <source>In steps</source>
        <translation>涉及迭代数</translation>
    </message>
    <message>
        <source>In the order of their ranks</source>
        <translation>按 Rank 顺序</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Indexing</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>Infinite</source>
        <translation>无穷值</translation>
    </message>
    <message>
        <source>Input formats</source>
        <translation>输入格式</translation>
    </message>
    <message>
        <source>Input is not the bottleneck</source>
        <translation>输入不是瓶颈</translation>
    </message>
    <message>
        <source>Input is the bottleneck</source>
        <translation>输入是瓶颈</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Input strides</source>
        <translation>输入步长</translation>
    </message>
    <message>
        <source>Input types</source>
        <translation>输入类型</translation>
    </message>
    <message>
        <source>Input values</source>
        <translation>输入值</translation>
    </message>
    <message>
        <source>Instant</source>
        <translation>瞬时事件</translation>
    </message>
    <message>
        <source>Instants</source>
        <translation>瞬时事件</translation>
    </message>
    <message>
        <source>Instruction cache misses</source>
        <translation>指令缓存未命中率</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>迭代间隙</translation>
    </message>
    <message>
        <source>It cannot be read: %1.</source>
        <translation>无法读取：%1。</translation>
    </message>
    <message>
        <source>It cannot be removed: %1.</source>
        <translation>无法删除：%1。</translation>
    </message>
    <message>
        <source>It cannot be replaced, because it is not a regular file.</source>
        <translation>它不是普通文件，无法替换。</translation>
    </message>
    <message>
        <source>It cannot be written: %1.</source>
        <translation>无法写入：%1。</translation>
    </message>
    <message>
        <source>It carries %1 over %2, where like links carry %3 at like sizes.</source>
        <translation>它经 %2 的速率为 %1，而同类链路在相近数据量下为 %3。</translation>
    </message>
    <message>
        <source>It causes %1 of the wait among the profiled ranks.</source>
        <translation>在已采集的 Rank 之间的等待中，它造成了 %1。</translation>
    </message>
    <message>
        <source>It computes %1 longer a step than its like. Without their kernels, a slow device cannot be told from more work.</source>
        <translation>它每次迭代的计算比同类 Rank 多 %1。没有 Kernel 记录，无法区分是 Device 慢还是工作量大。</translation>
    </message>
    <message>
        <source>It does so mostly in: %1.</source>
        <translation>这段时间 Host 主要在：%1。</translation>
    </message>
    <message>
        <source>It has a slow device: the same kernels on the same shapes take %1 longer a step than on its like.</source>
        <translation>它的 Device 较慢：相同的 Kernel、相同的形状，每次迭代比同类 Rank 多用 %1。</translation>
    </message>
    <message>
        <source>It has a slow host: its device is idle for %1 longer a step than its like.</source>
        <translation>它的 Host 较慢：其 Device 每次迭代比同类 Rank 多空闲 %1。</translation>
    </message>
    <message>
        <source>It has a slow link: its transfers take %1 longer a step than those of its like.</source>
        <translation>它的链路较慢：其传输每次迭代比同类 Rank 多用 %1。</translation>
    </message>
    <message>
        <source>It has more than %1 devices.</source>
        <translation>其中的 Device 超过 %1 个。</translation>
    </message>
    <message>
        <source>It has more than %1 planes.</source>
        <translation>其中的 Plane 超过 %1 个。</translation>
    </message>
    <message>
        <source>It has more than %1 rows, which is the limit.</source>
        <translation>行数超过上限 %1。</translation>
    </message>
    <message>
        <source>It has more than %1 slices, which is the limit.</source>
        <translation>事件数超过上限 %1。</translation>
    </message>
    <message>
        <source>It has more than %1 tracks or counters, which is the limit.</source>
        <translation>泳道数或计数器数超过上限 %1。</translation>
    </message>
    <message>
        <source>It has more work: more kernels or larger shapes make it compute %1 longer a step than its like.</source>
        <translation>它的工作量更大：Kernel 更多或形状更大，每次迭代的计算比同类 Rank 多 %1。</translation>
    </message>
    <message>
        <source>It has no CUDA or NVTX events. Record them with: nsys profile --trace cuda,nvtx</source>
        <translation>其中没有 CUDA 或 NVTX 事件。请这样采集：nsys profile --trace cuda,nvtx</translation>
    </message>
    <message>
        <source>It has no device work, unlike the traces beside it, so it is no rank. Open it itself to see it.</source>
        <translation>与旁边的 trace 不同，它没有 Device 任务，因此不算作 Rank。单独打开它即可查看。</translation>
    </message>
    <message>
        <source>It has no events.</source>
        <translation>其中没有事件。</translation>
    </message>
    <message>
        <source>It has no kernels, copies or calls. Record them with: rocprofv3 --runtime-trace --output-format json</source>
        <translation>其中没有 Kernel、拷贝或调用。请这样采集：rocprofv3 --runtime-trace --output-format json</translation>
    </message>
    <message>
        <source>It has no line “%1”.</source>
        <translation>其中没有“%1”这一行。</translation>
    </message>
    <message>
        <source>It has no mask, and is assumed not to be causal</source>
        <translation>没有掩码，假定为非因果 Attention</translation>
    </message>
    <message>
        <source>It has no rank %1.</source>
        <translation>其中没有 Rank %1。</translation>
    </message>
    <message>
        <source>It has no row below its header.</source>
        <translation>表头之下没有数据行。</translation>
    </message>
    <message>
        <source>It has no step from %1 to %2.</source>
        <translation>其中没有从 %1 到 %2 的迭代。</translation>
    </message>
    <message>
        <source>It holds %1 ranks, and only the first is read. Open it alone to see them all.</source>
        <translation>其中包含 %1 个 Rank，只读取了第一个。单独打开它即可查看全部。</translation>
    </message>
    <message>
        <source>It holds %1 runs. Name the path of one, or pick it with --run N.</source>
        <translation>其中有 %1 次运行。请给出其中一次的路径，或用 --run N 选择。</translation>
    </message>
    <message>
        <source>It holds Python objects, which are never loaded.</source>
        <translation>其中含有 Python 对象，这类数据不会被加载。</translation>
    </message>
    <message>
        <source>It holds no graph, or is not MindSpore's memory usage record.</source>
        <translation>其中没有图，或者不是 MindSpore 的内存使用记录。</translation>
    </message>
    <message>
        <source>It holds no queue record.</source>
        <translation>其中没有队列记录。</translation>
    </message>
    <message>
        <source>It holds only the last state. To record what led to it, and the stacks, call _record_memory_history() first.</source>
        <translation>其中只有最终状态。如需记录此前的过程和调用栈，请先调用 _record_memory_history()。</translation>
    </message>
    <message>
        <source>It holds raw data that was never exported. Export it with the toolkit that recorded it: python3 msprof.py export timeline -dir %1</source>
        <translation>其中是尚未导出的原始数据。请用采集它的工具包导出：python3 msprof.py export timeline -dir %1</translation>
    </message>
    <message>
        <source>It holds raw data that was never exported. Export it with: msprof --export=on --output=%1</source>
        <translation>其中是尚未导出的原始数据。请这样导出：msprof --export=on --output=%1</translation>
    </message>
    <message>
        <source>It holds raw data that was never exported. Export it with: python -c "import sys; from mindspore import Profiler; Profiler.offline_analyse(sys.argv[1])" %1</source>
        <translation>其中是尚未导出的原始数据。请这样导出：python -c "import sys; from mindspore import Profiler; Profiler.offline_analyse(sys.argv[1])" %1</translation>
    </message>
    <message>
        <source>It holds raw data that was never exported. Export it with: python -c "import sys; from torch_npu.profiler.profiler import analyse; analyse(sys.argv[1])" %1</source>
        <translation>其中是尚未导出的原始数据。请这样导出：python -c "import sys; from torch_npu.profiler.profiler import analyse; analyse(sys.argv[1])" %1</translation>
    </message>
    <message>
        <source>It holds several devices, and each is a rank: %1.</source>
        <translation>其中包含多个 Device，每个都是一个 Rank：%1。</translation>
    </message>
    <message>
        <source>It holds several processes, and only the first is read.</source>
        <translation>其中包含多个进程，只读取了第一个。</translation>
    </message>
    <message>
        <source>It holds summaries already. Summarize the full profile.</source>
        <translation>其中已经是摘要。请对完整性能数据生成摘要。</translation>
    </message>
    <message>
        <source>It is a Perfetto protobuf trace. Convert it with: traceconv json %1 trace.json</source>
        <translation>这是 Perfetto protobuf trace。请这样转换：traceconv json %1 trace.json</translation>
    </message>
    <message>
        <source>It is a PyTorch execution trace, which holds no timeline. Open the profiler's trace of the same run.</source>
        <translation>这是 PyTorch 执行 trace，不含时间线。请打开同一次运行的 Profiler trace。</translation>
    </message>
    <message>
        <source>It is a database of rocprofv3. Record again with: rocprofv3 --runtime-trace --output-format json -- PROGRAM</source>
        <translation>这是 rocprofv3 的数据库。请这样重新采集：rocprofv3 --runtime-trace --output-format json -- PROGRAM</translation>
    </message>
    <message>
        <source>It is a part of a profile, and is not replaced. Choose another name.</source>
        <translation>这是性能数据的一部分，不会被替换。请换一个名称。</translation>
    </message>
    <message>
        <source>It is a pickle, but no memory snapshot: it has no segments.</source>
        <translation>这是 pickle 文件，但不是内存快照：其中没有内存段。</translation>
    </message>
    <message>
        <source>It is a report of Nsight Systems. Convert it with: nsys export --type sqlite %1</source>
        <translation>这是 Nsight Systems 报告。请这样转换：nsys export --type sqlite %1</translation>
    </message>
    <message>
        <source>It is a summary of version %1, and this Stepscope reads up to version %2. Update Stepscope.</source>
        <translation>这是版本 %1 的摘要，而此 Stepscope 最高只能读取版本 %2。请升级 Stepscope。</translation>
    </message>
    <message>
        <source>It is an archive, which is read only when it is opened itself.</source>
        <translation>这是压缩包，只有直接打开它时才会读取。</translation>
    </message>
    <message>
        <source>It is an export of Stepscope, which is read only when it is opened itself.</source>
        <translation>这是 Stepscope 的导出文件，只有直接打开它时才会读取。</translation>
    </message>
    <message>
        <source>It is an unfinished report of Nsight Systems. Finish it with: QdstrmImporter --input-file %1</source>
        <translation>这是尚未完成的 Nsight Systems 报告。请这样完成它：QdstrmImporter --input-file %1</translation>
    </message>
    <message>
        <source>It is cut short after byte %1.</source>
        <translation>文件在字节 %1 之后被截断。</translation>
    </message>
    <message>
        <source>It is cut short within the plane %1, which starts at byte %2.</source>
        <translation>文件在 Plane %1 中被截断，该 Plane 始于字节 %2。</translation>
    </message>
    <message>
        <source>It is cut short, or is not MindSpore's memory usage record.</source>
        <translation>文件被截断，或者不是 MindSpore 的内存使用记录。</translation>
    </message>
    <message>
        <source>It is damaged at byte %1.</source>
        <translation>文件在字节 %1 处损坏。</translation>
    </message>
    <message>
        <source>It is damaged or cut short after %1 graphs.</source>
        <translation>文件在 %1 个图之后损坏或被截断。</translation>
    </message>
    <message>
        <source>It is empty. %1</source>
        <translation>内容为空。%1</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>内容为空。</translation>
    </message>
    <message>
        <source>It is no Chrome trace: it does not start as JSON does.</source>
        <translation>这不是 Chrome trace：开头不是 JSON。</translation>
    </message>
    <message>
        <source>It is no Chrome trace: it has no "traceEvents" array.</source>
        <translation>这不是 Chrome trace：没有 "traceEvents" 数组。</translation>
    </message>
    <message>
        <source>It is no Chrome trace: its array holds no events.</source>
        <translation>这不是 Chrome trace：数组中没有事件。</translation>
    </message>
    <message>
        <source>It is no XPlane profile: it does not start with a plane.</source>
        <translation>这不是 XPlane 性能数据：开头不是 Plane。</translation>
    </message>
    <message>
        <source>It is no pickle of the protocols 2 to 5.</source>
        <translation>这不是协议 2 至 5 的 pickle 文件。</translation>
    </message>
    <message>
        <source>It is no result of rocprofv3: it does not start with the key %1.</source>
        <translation>这不是 rocprofv3 的结果：开头不是键 %1。</translation>
    </message>
    <message>
        <source>It is no summary of Stepscope.</source>
        <translation>这不是 Stepscope 的摘要。</translation>
    </message>
    <message>
        <source>It is not JSON: it starts with “%1”.</source>
        <translation>这不是 JSON：开头是“%1”。</translation>
    </message>
    <message>
        <source>It is not UTF-8, and is read as %1. If that is wrong, name its encoding with --encoding.</source>
        <translation>它不是 UTF-8，已按 %1 读取。如有误，请用 --encoding 指定其编码。</translation>
    </message>
    <message>
        <source>It is not a NumPy array of version 1 to 3.</source>
        <translation>这不是版本 1 至 3 的 NumPy 数组。</translation>
    </message>
    <message>
        <source>It is not a SQLite database.</source>
        <translation>这不是 SQLite 数据库。</translation>
    </message>
    <message>
        <source>It is not a regular file, and was skipped.</source>
        <translation>这不是普通文件，已跳过。</translation>
    </message>
    <message>
        <source>It is not a regular file.</source>
        <translation>这不是普通文件。</translation>
    </message>
    <message>
        <source>It is not read, because %1 lies beside it.</source>
        <translation>同一文件夹中已有 %1，因此未读取此文件。</translation>
    </message>
    <message>
        <source>It is not written, because no rank could be loaded.</source>
        <translation>没有任何 Rank 能够加载，因此未写入。</translation>
    </message>
    <message>
        <source>It is not written, because the selection holds no events.</source>
        <translation>所选范围内没有事件，因此未写入。</translation>
    </message>
    <message>
        <source>It is read-only, and is not replaced.</source>
        <translation>该文件为只读，未被替换。</translation>
    </message>
    <message>
        <source>It is the first that was recorded, so this is likely warm-up, or a rank or the profiler that started late. Select the later steps to leave it out.</source>
        <translation>这是记录到的第一个迭代，因此很可能是预热，或者某个 Rank 或 Profiler 启动较晚。选择靠后的迭代即可将其排除。</translation>
    </message>
    <message>
        <source>It is unpacked in the cache; STEPSCOPE_CACHE_DIR can name another folder for that. %1</source>
        <translation>它需要解压到缓存中；可用 STEPSCOPE_CACHE_DIR 另行指定文件夹。%1</translation>
    </message>
    <message>
        <source>It keeps only about 2,000 nodes of a graph and can miss the peak; memory_usage_%1.pb has them all.</source>
        <translation>它只保留每个图的约 2,000 个节点，可能漏掉峰值；memory_usage_%1.pb 包含全部节点。</translation>
    </message>
    <message>
        <source>It lacks the key “%1”.</source>
        <translation>缺少键“%1”。</translation>
    </message>
    <message>
        <source>It names rank %1 only after its events, and is shown as rank %2. As plain UTF-8, without gzip, it gets its number.</source>
        <translation>它在事件之后才注明 Rank %1，因此显示为 Rank %2。存为不经 gzip 压缩的 UTF-8 后即可得到其编号。</translation>
    </message>
    <message>
        <source>It runs %1 collectives a step, of %2 on average. Their time is latency, at a bus bandwidth of %3.</source>
        <translation>它每次迭代执行 %1 次集合通信，平均每次 %2。耗时主要是时延，总线带宽为 %3。</translation>
    </message>
    <message>
        <source>It seems to have a slow device: the same kernels take %1 longer a step than on its like. Shapes were not recorded, so they may also have more to do.</source>
        <translation>它的 Device 似乎较慢：相同的 Kernel 每次迭代比同类 Rank 多用 %1。由于未记录形状，也可能是这些 Kernel 的工作量更大。</translation>
    </message>
    <message>
        <source>It starts with nothing but white space.</source>
        <translation>其开头只有空白。</translation>
    </message>
    <message>
        <source>It takes %1 longer than the median step, with %2 more %3.</source>
        <translation>它比中位迭代多用 %1，其中“%3”多了 %2。</translation>
    </message>
    <message>
        <source>It takes %1 longer than the median step. The device is idle for %2 at a stretch in it, caused by: %3.</source>
        <translation>它比中位迭代多用 %1。其间 Device 连续空闲 %2，原因：%3。</translation>
    </message>
    <message>
        <source>It takes %1 longer than the median step.</source>
        <translation>它比中位迭代多用 %1。</translation>
    </message>
    <message>
        <source>It was unaligned when it was exported.</source>
        <translation>导出时它就未对齐。</translation>
    </message>
    <message>
        <source>It was written by a later Stepscope, and is left as it is.</source>
        <translation>它由更新版本的 Stepscope 写入，保持原样。</translation>
    </message>
    <message>
        <source>It would be read in place of the profile's own files. Choose another name.</source>
        <translation>它会取代性能数据自己的文件被读取。请换一个名称。</translation>
    </message>
    <message>
        <source>Iteration interval</source>
        <translation>迭代间隙</translation>
    </message>
    <message>
        <source>Iteration</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Iterations by kind</source>
        <translation>按类型统计的迭代</translation>
    </message>
    <message>
        <source>Iterations of the kind “%1” are compared with those of the kind “%2”.</source>
        <translation>正在将“%1”类迭代与“%2”类迭代进行比较。</translation>
    </message>
    <message>
        <source>Its %1 is marked as retried, or takes longer than the network's timeout.</source>
        <translation>其 %1 被标记为重传，或耗时超过了网络的超时时间。</translation>
    </message>
    <message>
        <source>Its %1 of %2 has a bus bandwidth of %3, where like groups have %4.</source>
        <translation>其数据量为 %2 的 %1 总线带宽为 %3，而同类通信域可达 %4。</translation>
    </message>
    <message>
        <source>Its %1 of %2 has a bus bandwidth of only %3, waits aside.</source>
        <translation>即使不计等待，其数据量为 %2 的 %1 总线带宽也只有 %3。</translation>
    </message>
    <message>
        <source>Its block dim of %1 leaves some of the %2 cores idle. Try a larger batch or other sizes.</source>
        <translation>其 Block Dim 为 %1，%2 个核中有一部分闲置。请尝试增大 batch 或改用其他尺寸。</translation>
    </message>
    <message>
        <source>Its busiest pipe is %1, at %2.</source>
        <translation>其最忙的流水是 %1，占 %2。</translation>
    </message>
    <message>
        <source>Its cost in a step</source>
        <translation>每次迭代的代价</translation>
    </message>
    <message>
        <source>Its ends are the numbers %1 and %2 within a group whose members are not recorded. Find those ranks, and check the ports, the cable and the switch between them.</source>
        <translation>链路两端是某个通信域内的 %1 号和 %2 号，而该通信域的成员未被记录。请找出这两个 Rank，并检查它们之间的端口、线缆和交换机。</translation>
    </message>
    <message>
        <source>Its events have more than %1 sets of arguments, and the further sets are not kept.</source>
        <translation>其事件的参数组合超过 %1 种，其余组合未予保留。</translation>
    </message>
    <message>
        <source>Its events have no times, so the number of an event stands for its time.</source>
        <translation>其事件没有时间，因此以事件序号代替时间。</translation>
    </message>
    <message>
        <source>Its events lie outside the time of the trace, so the two are not shown on one axis.</source>
        <translation>其事件不在 trace 的时间范围内，因此两者不显示在同一条时间轴上。</translation>
    </message>
    <message>
        <source>Its header claims more values than the %1 that the file holds.</source>
        <translation>文件头声明的值多于文件实际包含的 %1。</translation>
    </message>
    <message>
        <source>Its mask is assumed to be causal</source>
        <translation>假定其掩码为因果掩码</translation>
    </message>
    <message>
        <source>Its sends reach %1, where like sends between the same stages reach %2.</source>
        <translation>其发送速率为 %1，而相同 Stage 之间的同类发送可达 %2。</translation>
    </message>
    <message>
        <source>Its size %1 is no multiple of %2. Pad it to %3.</source>
        <translation>其尺寸 %1 不是 %2 的倍数。请填充到 %3。</translation>
    </message>
    <message>
        <source>Its sizes are aligned, so the library chose a poor kernel for them. Try splitting or transposing an operand, the library's own tuning, or a newer version.</source>
        <translation>其尺寸已对齐，说明算子库为它选的 Kernel 不佳。请尝试拆分或转置操作数、使用算子库自带的调优，或升级版本。</translation>
    </message>
    <message>
        <source>Its step is %1 shorter than that of a rank that waits for it. Profilers rarely start together, so this may happen only once.</source>
        <translation>它的迭代比等待它的某个 Rank 短 %1。各 Rank 的 Profiler 很少同时启动，因此这可能只发生一次。</translation>
    </message>
    <message>
        <source>Its type “%1” is not a number that Stepscope reads.</source>
        <translation>其类型“%1”不是 Stepscope 能读取的数值类型。</translation>
    </message>
    <message>
        <source>Its write-ahead log is read in a copy, for which the temporary folder has no room.</source>
        <translation>读取其预写日志需要先复制一份，但临时目录空间不足。</translation>
    </message>
    <message>
        <source>Keep one memory format and one data type through the model, and convert weights and inputs once.</source>
        <translation>在整个模型中保持同一种内存格式和数据类型，权重和输入只转换一次。</translation>
    </message>
    <message>
        <source>Keep the group on the fastest links or make it smaller, and overlap or fuse the collective with the matrix product before it.</source>
        <translation>将通信域放在最快的链路上或缩小通信域，并使集合通信与其前面的矩阵乘重叠或融合。</translation>
    </message>
    <message>
        <source>Keep the results on the device, or copy them into pinned memory on a stream of its own.</source>
        <translation>将结果保留在 Device 上，或在单独的流上将其拷贝到锁页内存。</translation>
    </message>
    <message>
        <source>Kernel time that is modelled</source>
        <translation>已建模的 Kernel 耗时</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Kernels by the host operator that launched them</source>
        <translation>按下发它们的 Host 算子统计 Kernel</translation>
    </message>
    <message>
        <source>Kernels only change layout or type</source>
        <translation>Kernel 只在转换布局或类型</translation>
    </message>
    <message>
        <source>Kernels were recorded only in steps %1 to %2, so the others seem idle. Select these steps for true shares.</source>
        <translation>只有迭代 %1 到 %2 记录了 Kernel，其余迭代因此看似空闲。请选择这些迭代以得到真实占比。</translation>
    </message>
    <message>
        <source>Kernels with no limit</source>
        <translation>极限未知的 Kernel</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>L2 norm</source>
        <translation>L2 范数</translation>
    </message>
    <message>
        <source>Large kernels run far below their like</source>
        <translation>大型 Kernel 的效率远低于同类</translation>
    </message>
    <message>
        <source>Largest free</source>
        <translation>最大空闲块</translation>
    </message>
    <message>
        <source>Last backward operator of graph %1</source>
        <translation>图 %1 的最后一个反向算子</translation>
    </message>
    <message>
        <source>Last backward operator</source>
        <translation>最后一个反向算子</translation>
    </message>
    <message>
        <source>Last node</source>
        <translation>最后一个节点</translation>
    </message>
    <message>
        <source>Launched and waiting</source>
        <translation>已下发待执行</translation>
    </message>
    <message>
        <source>Launched on the device</source>
        <translation>下发的 Device 耗时</translation>
    </message>
    <message>
        <source>Launcher</source>
        <translation>启动器</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>布局转换</translation>
    </message>
    <message>
        <source>Let the allocator use expandable segments: set %1 to expandable_segments:True.</source>
        <translation>请让分配器使用可扩展内存段：将 %1 设为 expandable_segments:True。</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>硬件极限</translation>
    </message>
    <message>
        <source>Line %1 has %2 cells, but the header has %3.</source>
        <translation>第 %1 行有 %2 个单元格，而表头有 %3 个。</translation>
    </message>
    <message>
        <source>Line %1 is not of the form “%2”: %3</source>
        <translation>第 %1 行不符合“%2”的形式：%3</translation>
    </message>
    <message>
        <source>Line %1 lacks a value that is needed.</source>
        <translation>第 %1 行缺少必需的值。</translation>
    </message>
    <message>
        <source>Line %1 opens a quote that is never closed.</source>
        <translation>第 %1 行的引号没有闭合。</translation>
    </message>
    <message>
        <source>Line %1 sums the others, and was left out.</source>
        <translation>第 %1 行是其他各行的合计，已略去。</translation>
    </message>
    <message>
        <source>Line %1, field “%2”: %3</source>
        <translation>第 %1 行，字段“%2”：%3</translation>
    </message>
    <message>
        <source>Line %1: the number %2 is out of range.</source>
        <translation>第 %1 行：数字 %2 超出范围。</translation>
    </message>
    <message>
        <source>Line %1: the time %2 has lost its last digits, as happens when a spreadsheet saves the file. Use the file as the profiler wrote it.</source>
        <translation>第 %1 行：时间 %2 丢失了末尾数字，电子表格保存文件时会这样。请使用 Profiler 写出的原始文件。</translation>
    </message>
    <message>
        <source>Line %1: “%2” in the column “%3” is not a number.</source>
        <translation>第 %1 行：“%3”列中的“%2”不是数字。</translation>
    </message>
    <message>
        <source>Line %1: “%2” may have a decimal mark or a thousands separator, and was read as %3. Save the file without thousands separators.</source>
        <translation>第 %1 行：“%2”中的符号可能是小数点或千位分隔符，已读作 %3。请不带千位分隔符保存文件。</translation>
    </message>
    <message>
        <source>Links within %1</source>
        <translation>%1 内的链路</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Local numbers</source>
        <translation>域内编号</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>Look at that rank's idle gaps. Check its input, the cores that it is bound to, and what else runs on its host.</source>
        <translation>请查看该 Rank 的空闲间隙，并检查其输入、绑定的 CPU 核，以及其 Host 上运行的其他程序。</translation>
    </message>
    <message>
        <source>Look for tensors that outlive their step, such as losses kept with their graphs, and detach or drop them.</source>
        <translation>查找存活时间超过本次迭代的张量（例如连同计算图一起保存的损失），将其 detach 或释放。</translation>
    </message>
    <message>
        <source>MTE1 pipe</source>
        <translation>MTE1 流水</translation>
    </message>
    <message>
        <source>MTE2 pipe</source>
        <translation>MTE2 流水</translation>
    </message>
    <message>
        <source>MTE3 pipe</source>
        <translation>MTE3 流水</translation>
    </message>
    <message>
        <source>Many kernels are shorter than their launches</source>
        <translation>许多 Kernel 比其下发耗时还短</translation>
    </message>
    <message>
        <source>Matching collectives</source>
        <translation>匹配的集合通信</translation>
    </message>
    <message>
        <source>Matmul</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>Matrix work runs in FP32</source>
        <translation>矩阵运算使用的是 FP32</translation>
    </message>
    <message>
        <source>Maximum</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Mean duration</source>
        <translation>平均耗时</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Memory bandwidth</source>
        <translation>内存带宽</translation>
    </message>
    <message>
        <source>Memory is allocated from the driver in steady state</source>
        <translation>稳态下仍向驱动申请内存</translation>
    </message>
    <message>
        <source>Memory of %1 on rank %2</source>
        <translation>Rank %2 上 %1 的内存</translation>
    </message>
    <message>
        <source>Memory pipe</source>
        <translation>访存流水</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Micro-batches</source>
        <translation>Micro-batch 数</translation>
    </message>
    <message>
        <source>MindSpore records it with Profiler(data_process=True). For PyTorch, the device's waits for the DataLoader are the gaps with the cause “data loading”.</source>
        <translation>MindSpore 用 Profiler(data_process=True) 记录它。对 PyTorch，Device 等待 DataLoader 的时间就是原因为“数据加载”的间隙。</translation>
    </message>
    <message>
        <source>MindSpore samples the CPU with Profiler(data_process=True). For other profiles, each thread's busy share is derived from its host events, which PyTorch records with ProfilerActivity.CPU.</source>
        <translation>MindSpore 用 Profiler(data_process=True) 采样 CPU。对其他性能数据，各线程的忙碌占比由其 Host 事件推算，PyTorch 用 ProfilerActivity.CPU 记录这些事件。</translation>
    </message>
    <message>
        <source>MindSpore version</source>
        <translation>MindSpore 版本</translation>
    </message>
    <message>
        <source>MindSpore writes a dump where MINDSPORE_DUMP_CONFIG names a dump configuration. Open the folder that holds rank_0, or one that holds both the dump and the profile.</source>
        <translation>当 MINDSPORE_DUMP_CONFIG 指向 Dump 配置时，MindSpore 会写出 Dump。请打开包含 rank_0 的文件夹，或同时包含 Dump 和性能数据的文件夹。</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Mix block dim</source>
        <translation>Mix Block Dim</translation>
    </message>
    <message>
        <source>Modelled</source>
        <translation>已建模</translation>
    </message>
    <message>
        <source>Module class</source>
        <translation>模块类</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>More text follows the end of the JSON value.</source>
        <translation>JSON 值结束之后还有其他文本。</translation>
    </message>
    <message>
        <source>More than %1 slices overlap on the track %2, which is the limit.</source>
        <translation>泳道 %2 上重叠的事件超过上限 %1。</translation>
    </message>
    <message>
        <source>Most of that has the cause “%1”.</source>
        <translation>其中大部分的原因是“%1”。</translation>
    </message>
    <message>
        <source>Most of the device time has no host operator or scope that tells the forward pass from the backward pass.</source>
        <translation>大部分 Device 耗时没有可用来区分前向和反向的 Host 算子或作用域。</translation>
    </message>
    <message>
        <source>Most reserved</source>
        <translation>最大预留</translation>
    </message>
    <message>
        <source>Mostly behind it</source>
        <translation>主要原因</translation>
    </message>
    <message>
        <source>NaN or an infinity is kept as text (first near byte %1).</source>
        <translation>NaN 或无穷值按文本保留（首次出现在字节 %1 附近）。</translation>
    </message>
    <message>
        <source>NaN</source>
        <translation>NaN</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Net</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Never released</source>
        <translation>从未释放</translation>
    </message>
    <message>
        <source>New calls</source>
        <translation>新调用次数</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新</translation>
    </message>
    <message>
        <source>New: %1</source>
        <translation>新：%1</translation>
    </message>
    <message>
        <source>Next kernel</source>
        <translation>下一个 Kernel</translation>
    </message>
    <message>
        <source>No CPU sample covers “%1”. That takes an operator of this name or type, and samples on the timeline's clock.</source>
        <translation>没有覆盖“%1”的 CPU 采样。这需要有该名称或类型的算子，且采样位于时间线的时钟上。</translation>
    </message>
    <message>
        <source>No CPU sample falls in these steps.</source>
        <translation>这些迭代中没有 CPU 采样。</translation>
    </message>
    <message>
        <source>No Framework.hash_dic file has the name with the hash %1.</source>
        <translation>没有任何 Framework.hash_dic 文件包含哈希为 %1 的名称。</translation>
    </message>
    <message>
        <source>No bottleneck shows</source>
        <translation>未发现瓶颈</translation>
    </message>
    <message>
        <source>No device operator was found. For the host's operators, add --side host.</source>
        <translation>未找到 Device 算子。如需 Host 算子，请加上 --side host。</translation>
    </message>
    <message>
        <source>No dumped tensor was found. %1</source>
        <translation>未找到 Dump 的张量。%1</translation>
    </message>
    <message>
        <source>No event ends within %1 MiB of byte %2, which is the limit.</source>
        <translation>从字节 %2 起的 %1 MiB（上限）之内没有事件结束。</translation>
    </message>
    <message>
        <source>No group is named “%1”. The profile has these:</source>
        <translation>没有名为“%1”的通信域。性能数据中有以下通信域：</translation>
    </message>
    <message>
        <source>No kernel runs for %1 a step while data is copied, mostly by: %2.</source>
        <translation>每次迭代有 %1 在拷贝数据而没有 Kernel 运行，主要是：%2。</translation>
    </message>
    <message>
        <source>No kernel was recorded for step %1 of rank %2, so its parts are unknown and it stays out of means.</source>
        <translation>Rank %2 的迭代 %1 没有记录到 Kernel，因此其构成未知，也不计入平均值。</translation>
    </message>
    <message>
        <source>No model for this operator</source>
        <translation>此算子没有开销模型</translation>
    </message>
    <message>
        <source>No model: its operator is not known</source>
        <translation>未建模：所属算子未知</translation>
    </message>
    <message>
        <source>No model: its shapes were not recorded</source>
        <translation>未建模：未记录形状</translation>
    </message>
    <message>
        <source>No model: what was recorded does not give its work</source>
        <translation>未建模：已记录的信息不足以算出工作量</translation>
    </message>
    <message>
        <source>No one operator stands out.</source>
        <translation>没有特别突出的算子。</translation>
    </message>
    <message>
        <source>No operator has an empty queue behind a full one, and no batches were recorded here.</source>
        <translation>没有算子的队列在上游队列已满时为空，这里也没有记录批次。</translation>
    </message>
    <message>
        <source>No peak is known for %1 on this device, so such calls have no limit. Give it as %2 in a hardware file.</source>
        <translation>此 Device 上 %1 的峰值未知，因此这类调用没有硬件极限。请在硬件文件中用 %2 给出。</translation>
    </message>
    <message>
        <source>No profile was found in it. %1 %2</source>
        <translation>其中未找到性能数据。%1 %2</translation>
    </message>
    <message>
        <source>No profile was found in it. %1</source>
        <translation>其中未找到性能数据。%1</translation>
    </message>
    <message>
        <source>No row of the hardware file fits the device “%1”. %2</source>
        <translation>硬件文件中没有与 Device“%1”匹配的行。%2</translation>
    </message>
    <message>
        <source>No rows.</source>
        <translation>没有数据行。</translation>
    </message>
    <message>
        <source>No rule found 1% or more of the step at stake. Allocating and compiling in the first step count as warm-up; see the idle gaps for those.</source>
        <translation>没有规则发现占迭代 1% 或以上的问题。第一次迭代中的分配和编译算作预热，详见空闲间隙。</translation>
    </message>
    <message>
        <source>No rule found anything to report. The caveats say what this profile cannot show.</source>
        <translation>没有规则发现值得报告的问题。此性能数据无法反映的内容见“注意事项”。</translation>
    </message>
    <message>
        <source>No slice's name matches the step marker %1, so there are no steps.</source>
        <translation>没有事件的名称与迭代标记 %1 匹配，因此没有迭代。</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Normalization</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Not broken down</source>
        <translation>未细分</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>Note %1</source>
        <translation>笔记 %1</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Notes that are left out for lack of room: %1</source>
        <translation>因篇幅所限，略去了 %1 条笔记</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>笔记</translation>
    </message>
    <message>
        <source>Nothing in these steps has the type, name or role %1, so scaling it changes nothing.</source>
        <translation>这些迭代中没有类型、名称或角色为 %1 的内容，缩放它不会带来变化。</translation>
    </message>
    <message>
        <source>Nothing ties its clock to the others, so its times are as recorded.</source>
        <translation>没有信息能把它的时钟与其他时钟关联，因此其时间保持记录原样。</translation>
    </message>
    <message>
        <source>Nothing ties the snapshot's events to a clock.</source>
        <translation>快照中的事件无法与任何时钟关联。</translation>
    </message>
    <message>
        <source>Number in the data-parallel group</source>
        <translation>数据并行域内编号</translation>
    </message>
    <message>
        <source>Number in the tensor group</source>
        <translation>张量并行域内编号</translation>
    </message>
    <message>
        <source>Number of steps</source>
        <translation>迭代数</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>Of its limit</source>
        <translation>极限达成率</translation>
    </message>
    <message>
        <source>Of that, %1 is counted under “%2”.</source>
        <translation>其中 %1 已计入“%2”。</translation>
    </message>
    <message>
        <source>Of the %1 ranks, these are the %2 that stand out or are slowest.</source>
        <translation>以下是 %1 个 Rank 中异常或最慢的 %2 个。</translation>
    </message>
    <message>
        <source>Of the area</source>
        <translation>占区域比例</translation>
    </message>
    <message>
        <source>Of the peak</source>
        <translation>占峰值</translation>
    </message>
    <message>
        <source>Of the step</source>
        <translation>占迭代</translation>
    </message>
    <message>
        <source>Of</source>
        <translation>所属</translation>
    </message>
    <message>
        <source>Offset (ns)</source>
        <translation>偏移（ns）</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>偏移</translation>
    </message>
    <message>
        <source>On %1 it rises by %2 a step. %3 made allocations of %4 that were never released.</source>
        <translation>在 %1 上每次迭代增长 %2。%3 分配了 %4 且从未释放。</translation>
    </message>
    <message>
        <source>On %1 it rises by %2 a step.</source>
        <translation>在 %1 上每次迭代增长 %2。</translation>
    </message>
    <message>
        <source>On rank %1 another %2 usually passes between two steps, such as for input or the host's own work. No step holds that time.</source>
        <translation>在 Rank %1 上，两个迭代之间通常还有 %2，例如用于输入或 Host 自身的工作。这段时间不属于任何迭代。</translation>
    </message>
    <message>
        <source>On rank %1</source>
        <translation>在 Rank %1 上</translation>
    </message>
    <message>
        <source>On rank %1, %2 ran out of memory for %3, while %4 was allocated and %5 reserved.</source>
        <translation>在 Rank %1 上，%2 在申请 %3 时内存不足，当时已分配 %4，已预留 %5。</translation>
    </message>
    <message>
        <source>On rank %1, %2 ran out of memory for %3. The device had %4 free. The allocator had %5 unused, and its largest free block was %6.</source>
        <translation>在 Rank %1 上，%2 在申请 %3 时内存不足。Device 剩余 %4。分配器中有 %5 未使用，其最大的空闲块为 %6。</translation>
    </message>
    <message>
        <source>On rank %1, the curve of %2 and its recorded blocks differ by %3, which is the row “%4”.</source>
        <translation>在 Rank %1 上，%2 的内存曲线与已记录的内存块相差 %3，即“%4”这一行。</translation>
    </message>
    <message>
        <source>On rank %1, the memory of %2 grows by %3 in each step.</source>
        <translation>在 Rank %1 上，%2 的内存每次迭代增长 %3。</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>Host 侧</translation>
    </message>
    <message>
        <source>On the path</source>
        <translation>路径上耗时</translation>
    </message>
    <message>
        <source>One side has neither steps nor a timeline, so step times cannot be compared.</source>
        <translation>有一方既没有迭代也没有时间线，无法对比迭代耗时。</translation>
    </message>
    <message>
        <source>One slow link slows a whole group. Test the links between its ranks, and check that they are placed on the nodes as the other groups are.</source>
        <translation>一条慢链路会拖慢整个通信域。请测试其各 Rank 之间的链路，并确认它们在节点上的排布与其他通信域一致。</translation>
    </message>
    <message>
        <source>Only iterations of the kind “%1” are compared. Select a step to compare another kind.</source>
        <translation>只比较了“%1”类迭代。如需比较其他类型，请选择一个迭代。</translation>
    </message>
    <message>
        <source>Only one step is judged, so what happens once cannot be told from what happens in every step.</source>
        <translation>只分析了一个迭代，因此无法区分只发生一次的情况和每次迭代都发生的情况。</translation>
    </message>
    <message>
        <source>Operations in a step (millions)</source>
        <translation>每次迭代的运算量（百万）</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Operators are compiled after the first step</source>
        <translation>首次迭代之后仍在编译算子</translation>
    </message>
    <message>
        <source>Operators fall back to the AI CPU</source>
        <translation>算子回退到 AI CPU</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Operators, for one step</source>
        <translation>算子（每次迭代）</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Other shapes</source>
        <translation>形状不同</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>Outlier</source>
        <translation>异常值</translation>
    </message>
    <message>
        <source>Output formats</source>
        <translation>输出格式</translation>
    </message>
    <message>
        <source>Output shapes</source>
        <translation>输出形状</translation>
    </message>
    <message>
        <source>Output types</source>
        <translation>输出类型</translation>
    </message>
    <message>
        <source>Overflow</source>
        <translation>溢出</translation>
    </message>
    <message>
        <source>Overlap these collectives with compute, or communicate less often or in a smaller type.</source>
        <translation>使这些集合通信与计算重叠，或降低通信频率，或使用更小的数据类型。</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>重叠</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Pad or bucket the inputs to a few shapes, or use precompiled operators or dynamic-shape compilation.</source>
        <translation>将输入填充或分桶为少数几种形状，或使用预编译算子、动态形状编译。</translation>
    </message>
    <message>
        <source>Padded channels are counted</source>
        <translation>已计入填充的通道</translation>
    </message>
    <message>
        <source>Parallel mode</source>
        <translation>并行模式</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>组成部分</translation>
    </message>
    <message>
        <source>Passed on</source>
        <translation>传导的等待</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Peak memory of the base</source>
        <translation>基线的内存峰值</translation>
    </message>
    <message>
        <source>Peak memory of the new</source>
        <translation>新运行的内存峰值</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>Peaks of the %1 (%2).</source>
        <translation>峰值取自 %1（%2）。</translation>
    </message>
    <message>
        <source>Peaks of the %1 at the recorded %2 MHz (%3).</source>
        <translation>峰值取自 %1，按记录的 %2 MHz 计算（%3）。</translation>
    </message>
    <message>
        <source>Peaks of the row “%1” of the hardware file, and built-in ones where it has none.</source>
        <translation>峰值取自硬件文件的“%1”行，未给出的部分使用内置值。</translation>
    </message>
    <message>
        <source>Peer</source>
        <translation>对端</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Pictures of the timeline</source>
        <translation>时间线图片数</translation>
    </message>
    <message>
        <source>Pictures that are left out for lack of room: %1</source>
        <translation>因篇幅所限，略去了 %1 张图片</translation>
    </message>
    <message>
        <source>Pieces</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>Pipeline bubble</source>
        <translation>流水线空泡</translation>
    </message>
    <message>
        <source>Pipeline stages</source>
        <translation>流水线 Stage 数</translation>
    </message>
    <message>
        <source>Pool</source>
        <translation>内存池</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Processors</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>Profile a rank of each stage, to see whether they are balanced.</source>
        <translation>请为每个 Stage 采集一个 Rank，以判断它们是否均衡。</translation>
    </message>
    <message>
        <source>Profiled</source>
        <translation>已采集</translation>
    </message>
    <message>
        <source>Profiler level</source>
        <translation>采集级别</translation>
    </message>
    <message>
        <source>Profiling slows a job, most of all on the host. These figures are of the profiled run.</source>
        <translation>采集性能数据会拖慢作业，对 Host 的影响最大。以上数值均来自开启采集的这次运行。</translation>
    </message>
    <message>
        <source>Python · %1</source>
        <translation>Python · %1</translation>
    </message>
    <message>
        <source>Queue size</source>
        <translation>队列大小</translation>
    </message>
    <message>
        <source>Queue use</source>
        <translation>队列占用率</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Queued by</source>
        <translation>入队者</translation>
    </message>
    <message>
        <source>Queues</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Rank %1 began the recorded step late</source>
        <translation>Rank %1 较晚开始所记录的迭代</translation>
    </message>
    <message>
        <source>Rank %1 has no device kernels, so its compute and idle time are unknown.</source>
        <translation>Rank %1 没有 Device Kernel，因此其计算时间和空闲时间未知。</translation>
    </message>
    <message>
        <source>Rank %1 has no device kernels, so its idle time and the causes are unknown.</source>
        <translation>Rank %1 没有 Device Kernel，因此其空闲时间及原因未知。</translation>
    </message>
    <message>
        <source>Rank %1 has no device kernels, so the parts of its steps are the profiler's own totals.</source>
        <translation>Rank %1 没有 Device Kernel，因此其迭代的各部分取自性能采集工具自己的汇总。</translation>
    </message>
    <message>
        <source>Rank %1 has no memory records of the device %2.</source>
        <translation>Rank %1 没有 Device %2 的内存记录。</translation>
    </message>
    <message>
        <source>Rank %1 has no recorded kernels, and is left out.</source>
        <translation>Rank %1 没有记录到 Kernel，已略去。</translation>
    </message>
    <message>
        <source>Rank %1 waits in its sends and receives for %2 a step.</source>
        <translation>Rank %1 每次迭代在发送和接收中等待 %2。</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Rank %1, not profiled</source>
        <translation>Rank %1（未采集）</translation>
    </message>
    <message>
        <source>Rank %1, not shown</source>
        <translation>Rank %1（未显示）</translation>
    </message>
    <message>
        <source>Rank %1, stage %2</source>
        <translation>Rank %1，Stage %2</translation>
    </message>
    <message>
        <source>Rank %1, when opened alone</source>
        <translation>单独打开时的 Rank %1</translation>
    </message>
    <message>
        <source>Rank %1: %2</source>
        <translation>Rank %1：%2</translation>
    </message>
    <message>
        <source>Rank modulo 8</source>
        <translation>Rank 除以 8 的余数</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Ranks and communication</source>
        <translation>Rank 与通信</translation>
    </message>
    <message>
        <source>Ranks covered</source>
        <translation>涵盖的 Rank</translation>
    </message>
    <message>
        <source>Ranks in the job</source>
        <translation>作业的 Rank 数</translation>
    </message>
    <message>
        <source>Ranks side by side</source>
        <translation>各 Rank 对比</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Rebalance the stages: move layers from stage %1 to the others.</source>
        <translation>请重新均衡各 Stage：把 Stage %1 的部分层移到其他 Stage。</translation>
    </message>
    <message>
        <source>Recompute</source>
        <translation>重计算</translation>
    </message>
    <message>
        <source>Record it with profile_memory=True, in PyTorch's, torch_npu's or MindSpore's profiler, or write a snapshot with torch.cuda.memory._dump_snapshot().</source>
        <translation>请在 PyTorch、torch_npu 或 MindSpore 的 Profiler 中用 profile_memory=True 采集，或用 torch.cuda.memory._dump_snapshot() 写出快照。</translation>
    </message>
    <message>
        <source>Record several steps, and judge the later ones.</source>
        <translation>请采集多个迭代，并分析靠后的迭代。</translation>
    </message>
    <message>
        <source>Record some steps after the first few, and see whether it is still there.</source>
        <translation>请跳过最初几个迭代再采集，看问题是否仍然存在。</translation>
    </message>
    <message>
        <source>Recorded by</source>
        <translation>记录者</translation>
    </message>
    <message>
        <source>Recorded time</source>
        <translation>记录时长</translation>
    </message>
    <message>
        <source>Recorded wait</source>
        <translation>记录的等待</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Recording Python stacks slows the host, so confirm this without them.</source>
        <translation>记录 Python 调用栈会拖慢 Host，请关闭后再确认。</translation>
    </message>
    <message>
        <source>Reduce</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>Reduction</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>Registers a thread</source>
        <translation>每线程寄存器数</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>释放时间</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Replayed graphs take %1 of the device time of rank %2, and no capture of them is at hand, so they have no operators or shapes. Profile the capture too, and put its trace in a folder capture_traces beside this one.</source>
        <translation>重放的图占 Rank %2 Device 耗时的 %1，但缺少其捕获过程的记录，因此没有算子和形状。请同时采集捕获过程，并把其 trace 放到本文件旁的 capture_traces 文件夹中。</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Reserved memory is split into pieces that are too small</source>
        <translation>预留内存的碎片过多</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>Reuse buffers, or allocate from a pool that keeps its memory between steps.</source>
        <translation>请复用缓冲区，或从在迭代之间保留内存的内存池中分配。</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Row of the first fault</source>
        <translation>首个异常所在行</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Run the model under autocast in bfloat16, or allow HF32 (torch.npu.matmul.allow_hf32 and torch.npu.conv.allow_hf32), where its accuracy allows it.</source>
        <translation>在精度允许时，请用 bfloat16 的 autocast 运行模型，或允许 HF32（torch.npu.matmul.allow_hf32 和 torch.npu.conv.allow_hf32）。</translation>
    </message>
    <message>
        <source>Run the model under torch.autocast, or allow TF32 with torch.set_float32_matmul_precision("high"), where its accuracy allows it.</source>
        <translation>在精度允许时，请用 torch.autocast 运行模型，或用 torch.set_float32_matmul_precision("high") 允许 TF32。</translation>
    </message>
    <message>
        <source>Run the model under torch.autocast, where its accuracy allows it.</source>
        <translation>在精度允许时，请用 torch.autocast 运行模型。</translation>
    </message>
    <message>
        <source>Run the step as a graph (graph mode or mindspore.jit), or use larger batches, so that each launch carries more work.</source>
        <translation>以图的方式运行迭代（图模式或 mindspore.jit），或增大 batch，使每次下发携带更多任务。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Runtime call</source>
        <translation>运行时调用</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Sample (synthetic)</source>
        <translation>示例（合成数据）</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>采样</translation>
    </message>
    <message>
        <source>Sampling interval (ms)</source>
        <translation>采样间隔（ms）</translation>
    </message>
    <message>
        <source>Saves at most</source>
        <translation>最多可节省</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>可节省</translation>
    </message>
    <message>
        <source>Savings are for a typical step. Causes can overlap, so the savings do not add up.</source>
        <translation>节省量针对典型迭代。各项原因可能重叠，因此节省量不能相加。</translation>
    </message>
    <message>
        <source>Savings are for the median step, which takes %1. The mean step takes %2.</source>
        <translation>节省量针对中位数迭代，其耗时为 %1。平均迭代耗时为 %2。</translation>
    </message>
    <message>
        <source>Scalar pipe</source>
        <translation>Scalar 流水</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>Scopes</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>Segments at that time</source>
        <translation>该时刻的内存段</translation>
    </message>
    <message>
        <source>Segments at the end</source>
        <translation>结束时的内存段</translation>
    </message>
    <message>
        <source>Select rank %1 too, to see why it is late.</source>
        <translation>请同时选择 Rank %1，以查明它为何迟到。</translation>
    </message>
    <message>
        <source>Selected range</source>
        <translation>所选范围</translation>
    </message>
    <message>
        <source>Selected steps</source>
        <translation>所选迭代</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身</translation>
    </message>
    <message>
        <source>Set ASCEND_GLOBAL_LOG_LEVEL=3.</source>
        <translation>请设置 ASCEND_GLOBAL_LOG_LEVEL=3。</translation>
    </message>
    <message>
        <source>Several processes have one device, and their work cannot be told apart. Figures and links mix them. Open the traces that were merged.</source>
        <translation>多个进程使用同一个 Device，无法区分各自的任务，统计和连线会将它们混在一起。请打开合并前的各个 trace。</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>级别</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Share of peak FLOP/s (%)</source>
        <translation>占峰值 FLOP/s（%）</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>所在端</translation>
    </message>
    <message>
        <source>Single runtime calls take milliseconds, as they do when they first load a kernel or set up a library. That is warm-up: record later steps. If it recurs there, look for new kernels or shapes in each step.</source>
        <translation>个别运行时调用耗时达毫秒级，首次加载 Kernel 或初始化库时就会如此。这属于预热：请采集靠后的迭代。如果仍然出现，请检查是否每次迭代都有新的 Kernel 或形状。</translation>
    </message>
    <message>
        <source>Size cap</source>
        <translation>容量上限</translation>
    </message>
    <message>
        <source>Size from</source>
        <translation>数据量下限</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Slices: %1</source>
        <translation>事件：%1</translation>
    </message>
    <message>
        <source>Slot</source>
        <translation>槽位</translation>
    </message>
    <message>
        <source>Slowest step</source>
        <translation>最慢的迭代</translation>
    </message>
    <message>
        <source>Smaller parts</source>
        <translation>其他较小部分</translation>
    </message>
    <message>
        <source>Some collectives record no group. They are matched only within each rank's smallest group, and their group's size is unknown.</source>
        <translation>部分集合通信没有记录通信域。它们只在各 Rank 最小的通信域内匹配，其通信域大小未知。</translation>
    </message>
    <message>
        <source>Some dependencies run backwards in time or in a circle, and are left out of the critical path.</source>
        <translation>部分依赖在时间上倒置或成环，未计入关键路径。</translation>
    </message>
    <message>
        <source>Some device tasks have no link to the call that launched them, so the cause of a gap before one is unknown.</source>
        <translation>部分 Device 任务没有与下发它们的调用关联，因此其前面间隙的原因未知。</translation>
    </message>
    <message>
        <source>Some sub-tasks wait for a peer that is known only by its number within a group, so its rank cannot be named.</source>
        <translation>部分子任务所等待的对端只有域内编号，因此无法确定其 Rank。</translation>
    </message>
    <message>
        <source>Source line</source>
        <translation>源码行</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源</translation>
    </message>
    <message>
        <source>Span</source>
        <translation>跨度</translation>
    </message>
    <message>
        <source>Split the batch, so that one part's exchange runs beside another's compute; balance what the ranks send, and send it in a smaller type.</source>
        <translation>拆分 batch，使一部分的数据交换与另一部分的计算并行；均衡各 Rank 的发送量，并使用更小的数据类型。</translation>
    </message>
    <message>
        <source>Split the gradients into more groups (comm_fusion, all_reduce_fusion_config), so that reducing starts during the backward pass; or reduce them less often or in a smaller type.</source>
        <translation>将梯度分成更多组（comm_fusion、all_reduce_fusion_config），使归约在反向计算期间就开始；或降低归约频率，或使用更小的数据类型。</translation>
    </message>
    <message>
        <source>Stage %1 waits for other stages for %2 a step.</source>
        <translation>Stage %1 每次迭代等待其他 Stage %2。</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>Stage</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>各 Stage</translation>
    </message>
    <message>
        <source>Standard output cannot be written: %1.</source>
        <translation>无法写入标准输出：%1。</translation>
    </message>
    <message>
        <source>Start (ns)</source>
        <translation>开始（ns）</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Starts at %1</source>
        <translation>开始于 %1</translation>
    </message>
    <message>
        <source>Static</source>
        <translation>静态</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Step %1 ends before it starts, and is skipped.</source>
        <translation>迭代 %1 的结束早于开始，已跳过。</translation>
    </message>
    <message>
        <source>Step %1 is far slower than the others</source>
        <translation>迭代 %1 远慢于其他迭代</translation>
    </message>
    <message>
        <source>Step %1 overlaps %2 others, which is the limit, and is not counted as a step.</source>
        <translation>迭代 %1 与其他 %2 个迭代重叠，已达上限，因此不计为迭代。</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Step marker</source>
        <translation>迭代标记</translation>
    </message>
    <message>
        <source>Step time of the base</source>
        <translation>基线的迭代耗时</translation>
    </message>
    <message>
        <source>Step time of this run</source>
        <translation>本次运行的迭代耗时</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Stepscope looks for Chrome traces (.json, .json.gz), *_ascend_pt, *_ascend_ms and PROF_* folders, MindSpore profiler and dump folders, Nsight Systems databases (.sqlite), XPlane profiles (.xplane.pb), rocprofv3's *_results.json, and memory snapshots (.pickle).</source>
        <translation>Stepscope 会查找 Chrome trace（.json、.json.gz）、*_ascend_pt、*_ascend_ms 和 PROF_* 文件夹、MindSpore 的 Profiler 和 Dump 文件夹、Nsight Systems 数据库（.sqlite）、XPlane 性能数据（.xplane.pb）、rocprofv3 的 *_results.json，以及内存快照（.pickle）。</translation>
    </message>
    <message>
        <source>Stepscope reads gzip, zstd, xz, zip and tar, and this is packed in another way. Unpack it first.</source>
        <translation>Stepscope 可读取 gzip、zstd、xz、zip 和 tar，而此文件用了其他压缩方式。请先解压。</translation>
    </message>
    <message>
        <source>Stragglers</source>
        <translation>慢卡</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Sub-tasks wait for it for up to %2 a step, which is %3 of all their waits. The ranks that wait: %1.</source>
        <translation>子任务每次迭代最多等待它 %2，占其全部等待的 %3。处于等待的 Rank：%1。</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Summed over the steps and ranks of this report.</source>
        <translation>数值为本报告所涵盖的各迭代、各 Rank 之和。</translation>
    </message>
    <message>
        <source>Tail</source>
        <translation>迭代拖尾</translation>
    </message>
    <message>
        <source>Taken to be the host's clock, on which its samples overlap the run. It counts whole milliseconds.</source>
        <translation>视为 Host 时钟，其采样在该时钟上与本次运行重叠。精度为整毫秒。</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务数</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Text after the end of the trace is ignored.</source>
        <translation>trace 结束之后的文本已忽略。</translation>
    </message>
    <message>
        <source>Text that is no readable event, or nests deeper than %1 levels, is skipped (first at byte %2).</source>
        <translation>已跳过无法读作事件或嵌套超过 %1 层的文本（首次出现在字节 %2）。</translation>
    </message>
    <message>
        <source>The %1 data expands more than %2 times, which no profile does.</source>
        <translation>%1 数据膨胀超过 %2 倍，正常的性能数据不会如此。</translation>
    </message>
    <message>
        <source>The %1 data is damaged or cut short: %2.</source>
        <translation>%1 数据已损坏或被截断：%2。</translation>
    </message>
    <message>
        <source>The JSON text is cut short.</source>
        <translation>JSON 文本被截断。</translation>
    </message>
    <message>
        <source>The JSON text is damaged or cut short after %1 values.</source>
        <translation>JSON 文本在 %1 个值之后损坏或被截断。</translation>
    </message>
    <message>
        <source>The JSON text is nested more than %1 deep.</source>
        <translation>JSON 文本的嵌套超过 %1 层。</translation>
    </message>
    <message>
        <source>The Python frames and modules of this thread.</source>
        <translation>该线程的 Python 调用栈和模块。</translation>
    </message>
    <message>
        <source>The action “%1” is not known, and is left out.</source>
        <translation>无法识别操作“%1”，已略去。</translation>
    </message>
    <message>
        <source>The allocator wrote the host's time of each event.</source>
        <translation>分配器为每个事件记录了 Host 时间。</translation>
    </message>
    <message>
        <source>The archive expands to more than %1 times its size.</source>
        <translation>压缩包解压后超过其大小的 %1 倍。</translation>
    </message>
    <message>
        <source>The archive has more than %1 members.</source>
        <translation>压缩包的成员超过 %1 个。</translation>
    </message>
    <message>
        <source>The archive is damaged, cut short or encrypted: %1.</source>
        <translation>压缩包已损坏、被截断或已加密：%1。</translation>
    </message>
    <message>
        <source>The arguments at byte %1 cannot be read.</source>
        <translation>无法读取字节 %1 处的参数。</translation>
    </message>
    <message>
        <source>The arguments that kernels record</source>
        <translation>Kernel 记录的参数</translation>
    </message>
    <message>
        <source>The array's header is damaged or cut short.</source>
        <translation>数组的文件头已损坏或被截断。</translation>
    </message>
    <message>
        <source>The base has no memory records to compare rank %1 with.</source>
        <translation>基线中没有可与 Rank %1 对比的内存记录。</translation>
    </message>
    <message>
        <source>The core frequency falls during the run</source>
        <translation>运行期间核心频率下降</translation>
    </message>
    <message>
        <source>The costliest chain is the optimizer's. Make it with fused=True.</source>
        <translation>耗时最多的算子链属于优化器。请在创建优化器时指定 fused=True。</translation>
    </message>
    <message>
        <source>The costliest chain is the optimizer's. Use a fused one, such as NpuFusedAdamW.</source>
        <translation>耗时最多的算子链属于优化器。请改用融合优化器，例如 NpuFusedAdamW。</translation>
    </message>
    <message>
        <source>The costliest chain looks like a norm. Compile the model (torch.compile), or use a fused norm such as torch.nn.RMSNorm.</source>
        <translation>耗时最多的算子链像是归一化。请编译模型（torch.compile），或改用 torch.nn.RMSNorm 等融合实现。</translation>
    </message>
    <message>
        <source>The costliest chain looks like a norm. Use the fused operator: npu_rms_norm or LayerNorm.</source>
        <translation>耗时最多的算子链像是归一化。请改用融合算子 npu_rms_norm 或 LayerNorm。</translation>
    </message>
    <message>
        <source>The costliest chain looks like a rotary embedding. Compile the model (torch.compile), or use a fused rotary kernel.</source>
        <translation>耗时最多的算子链像是旋转位置编码。请编译模型（torch.compile），或改用融合的 RoPE Kernel。</translation>
    </message>
    <message>
        <source>The costliest chain looks like a rotary embedding. Use the fused operator npu_rotary_mul.</source>
        <translation>耗时最多的算子链像是旋转位置编码。请改用融合算子 npu_rotary_mul。</translation>
    </message>
    <message>
        <source>The costliest chain looks like a softmax. Use npu_fusion_attention if it is part of an attention, or a fused cross entropy if it is the loss.</source>
        <translation>耗时最多的算子链像是 softmax。若它属于 Attention，请改用 npu_fusion_attention；若它属于损失函数，请改用融合的交叉熵。</translation>
    </message>
    <message>
        <source>The costliest chain looks like a softmax. Use scaled_dot_product_attention if it is part of an attention, or a fused cross entropy if it is the loss.</source>
        <translation>耗时最多的算子链像是 softmax。若它属于 Attention，请改用 scaled_dot_product_attention；若它属于损失函数，请改用融合的交叉熵。</translation>
    </message>
    <message>
        <source>The costliest chain looks like an activation. Use a fused operator such as npu_swiglu.</source>
        <translation>耗时最多的算子链像是激活函数。请改用 npu_swiglu 等融合算子。</translation>
    </message>
    <message>
        <source>The costliest on the device, summed over the steps and ranks of this report.</source>
        <translation>Device 上耗时最多的算子，数值为本报告所涵盖的各迭代、各 Rank 之和。</translation>
    </message>
    <message>
        <source>The costliest on the host, summed over the steps and ranks of this report.</source>
        <translation>Host 上耗时最多的算子，数值为本报告所涵盖的各迭代、各 Rank 之和。</translation>
    </message>
    <message>
        <source>The data at byte %1 is not gzip.</source>
        <translation>字节 %1 处的数据不是 gzip。</translation>
    </message>
    <message>
        <source>The database cannot be opened: %1.</source>
        <translation>无法打开数据库：%1。</translation>
    </message>
    <message>
        <source>The database has a journal beside it, so its writer did not finish. It may hold rows that were never committed, and figures may be wrong. Export the profile again.</source>
        <translation>数据库旁留有回滚日志，说明写入没有完成。其中可能含有从未提交的行，数值可能有误。请重新导出性能数据。</translation>
    </message>
    <message>
        <source>The database has a write-ahead log beside it, so its writer did not finish. What that had committed was read.</source>
        <translation>数据库旁留有预写日志，说明写入没有完成。已提交的内容均已读取。</translation>
    </message>
    <message>
        <source>The database has neither Ascend's table STRING_IDS nor Nsight Systems' StringIds.</source>
        <translation>数据库中既没有昇腾的 STRING_IDS 表，也没有 Nsight Systems 的 StringIds 表。</translation>
    </message>
    <message>
        <source>The database has no table %1.</source>
        <translation>数据库中没有表 %1。</translation>
    </message>
    <message>
        <source>The database is damaged: %1.</source>
        <translation>数据库已损坏：%1。</translation>
    </message>
    <message>
        <source>The device is idle for %1 a step because the host has not launched the next kernel yet. Most of that passes in: %2.</source>
        <translation>由于 Host 尚未下发下一个 Kernel，Device 每次迭代空闲 %1。其中大部分花在：%2。</translation>
    </message>
    <message>
        <source>The device is idle for %1 a step during %2. The framework's pool should serve these.</source>
        <translation>在 %2 期间，Device 每次迭代空闲 %1。这些请求本应由框架的内存池满足。</translation>
    </message>
    <message>
        <source>The device is idle for %1 during %2. The profile has no later step to show that this is more than warm-up.</source>
        <translation>在 %2 期间 Device 空闲了 %1。性能数据中没有更靠后的迭代，无法判断这是否不只是预热。</translation>
    </message>
    <message>
        <source>The device queue was empty for %1 of %2 batches.</source>
        <translation>在 %2 个批次中，有 %1 个遇到 Device 队列为空。</translation>
    </message>
    <message>
        <source>The device reported an overflow in %1.</source>
        <translation>Device 报告 %1 发生溢出。</translation>
    </message>
    <message>
        <source>The device runs behind the host, and ends a step %1 later. The step's time of %2 follows the device; its marker on the host takes %3.</source>
        <translation>Device 落后于 Host，每次迭代晚 %1 结束。迭代耗时 %2 以 Device 为准；Host 上的迭代标记耗时 %3。</translation>
    </message>
    <message>
        <source>The device waits for collectives on the host</source>
        <translation>Device 在等待 Host 上的集合通信</translation>
    </message>
    <message>
        <source>The device waits for copies</source>
        <translation>Device 在等待拷贝</translation>
    </message>
    <message>
        <source>The device waits for the host</source>
        <translation>Device 在等待 Host</translation>
    </message>
    <message>
        <source>The device's clock is the common one.</source>
        <translation>以 Device 时钟为公共时钟。</translation>
    </message>
    <message>
        <source>The device's raw data was never exported. Call the profiler's analyse() at the end of training.</source>
        <translation>Device 的原始数据尚未导出。请在训练结束时调用 Profiler 的 analyse()。</translation>
    </message>
    <message>
        <source>The file ends %1 bytes into a record.</source>
        <translation>文件在某条记录的第 %1 字节处结束。</translation>
    </message>
    <message>
        <source>The file ends before its closing bracket. Every whole event is kept.</source>
        <translation>文件在右括号之前结束。所有完整的事件都已保留。</translation>
    </message>
    <message>
        <source>The file ends in the middle of line %1.</source>
        <translation>文件在第 %1 行中间结束。</translation>
    </message>
    <message>
        <source>The file has changed since it was loaded. Open it again to see arguments.</source>
        <translation>文件在加载后已更改。请重新打开以查看参数。</translation>
    </message>
    <message>
        <source>The file has gone since it was loaded, so its arguments cannot be read.</source>
        <translation>文件在加载后已不存在，无法读取其参数。</translation>
    </message>
    <message>
        <source>The file is cut short in the event at byte %1. The events before it are kept.</source>
        <translation>文件在字节 %1 处的事件中被截断。之前的事件已保留。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>The file shrank while it was read.</source>
        <translation>文件在读取过程中变小了。</translation>
    </message>
    <message>
        <source>The file was not saved.</source>
        <translation>文件未保存。</translation>
    </message>
    <message>
        <source>The findings are for the iterations of the kind “%1”, which take most of the time. Select others with --steps.</source>
        <translation>这些结论针对“%1”类迭代，它们占用了大部分时间。可用 --steps 选择其他迭代。</translation>
    </message>
    <message>
        <source>The group %1 sends many small messages</source>
        <translation>通信域 %1 发送了大量小消息</translation>
    </message>
    <message>
        <source>The gzip checksum is wrong, so some of the data may be too.</source>
        <translation>gzip 校验和错误，部分数据可能也有误。</translation>
    </message>
    <message>
        <source>The gzip data expands more than %1 times, which no profile does.</source>
        <translation>gzip 数据膨胀超过 %1 倍，性能数据不会如此。</translation>
    </message>
    <message>
        <source>The gzip data is cut short.</source>
        <translation>gzip 数据被截断。</translation>
    </message>
    <message>
        <source>The gzip data is damaged.</source>
        <translation>gzip 数据已损坏。</translation>
    </message>
    <message>
        <source>The hardware's limit is the time that the modelled kernels would take at the device's peak FLOP/s and memory bandwidth. They have %1 of the kernels' time. Each bar below it adds what the step takes beyond that.</source>
        <translation>硬件极限是已建模的 Kernel 以 Device 的峰值算力和内存带宽运行所需的时间。这些 Kernel 占全部 Kernel 耗时的 %1。其下各条依次累加迭代超出该极限的耗时。</translation>
    </message>
    <message>
        <source>The hardware's limit</source>
        <translation>硬件极限</translation>
    </message>
    <message>
        <source>The header at byte %1 of the archive is damaged, and its member is lost.</source>
        <translation>压缩包第 %1 字节处的文件头已损坏，对应的文件已丢失。</translation>
    </message>
    <message>
        <source>The host queue was empty for %1 of %2 batches.</source>
        <translation>在 %2 个批次中，有 %1 个遇到 Host 队列为空。</translation>
    </message>
    <message>
        <source>The host sets the pace of step %1: however fast the device is, the step takes about %2.</source>
        <translation>迭代 %1 受限于 Host：无论 Device 多快，该迭代都需要约 %2。</translation>
    </message>
    <message>
        <source>The host waits for the device in %1. The device then has nothing to do for %2 a step, while the host catches up.</source>
        <translation>Host 在 %1 中等待 Device。随后在 Host 赶上之前，Device 每次迭代有 %2 无事可做。</translation>
    </message>
    <message>
        <source>The host works for long stretches without launching anything. Move that work to another thread or process, or to the device, or do it less often.</source>
        <translation>Host 长时间工作而不下发任何任务。请将这些工作移到其他线程、进程或 Device 上，或降低其频率。</translation>
    </message>
    <message>
        <source>The idlest steps</source>
        <translation>最空闲的迭代</translation>
    </message>
    <message>
        <source>The input shapes of %1 operator types change between steps.</source>
        <translation>%1 种算子的输入形状在迭代之间发生变化。</translation>
    </message>
    <message>
        <source>The job has ranks that were not read, at least these: %1. The sub-tasks of the others tell whom they waited for.</source>
        <translation>作业中有未读取的 Rank，至少包括：%1。其他 Rank 的子任务表明了它们在等待谁。</translation>
    </message>
    <message>
        <source>The job has ranks that were not read, at least these: %1. Waits may be longer than shown, and what all the others waited for is blamed on none of them.</source>
        <translation>作业中有未读取的 Rank，至少包括：%1。实际等待可能比显示的更长；已读取的 Rank 共同经历的等待不会归咎于其中任何一个。</translation>
    </message>
    <message>
        <source>The kernel %1 covers %2 or more later ones on its stream. Its duration is probably wrong, and it inflates the totals.</source>
        <translation>Kernel %1 覆盖了同一流上至少 %2 个后续 Kernel。其耗时很可能有误，并会抬高总计。</translation>
    </message>
    <message>
        <source>The length %1 at byte %2 runs past the end of the file, which is cut short or damaged.</source>
        <translation>字节 %2 处的长度 %1 超出了文件末尾，文件已被截断或损坏。</translation>
    </message>
    <message>
        <source>The line “%1” is damaged, and only its events before that place are read.</source>
        <translation>Line“%1”已损坏，只读取了损坏处之前的事件。</translation>
    </message>
    <message>
        <source>The link %1 has no number for “%2”, and is left out.</source>
        <translation>链路 %1 的“%2”没有数值，已略去。</translation>
    </message>
    <message>
        <source>The link from rank %1 to rank %2 is slow</source>
        <translation>从 Rank %1 到 Rank %2 的链路很慢</translation>
    </message>
    <message>
        <source>The longest kernels</source>
        <translation>最长的 Kernel</translation>
    </message>
    <message>
        <source>The longest waits from launch to start</source>
        <translation>从下发到开始的最长等待</translation>
    </message>
    <message>
        <source>The member “%1” cannot be unpacked under its name, and was skipped.</source>
        <translation>成员“%1”无法按其名称解压，已跳过。</translation>
    </message>
    <message>
        <source>The member “%1” is a link or a special file, and was skipped.</source>
        <translation>成员“%1”是链接或特殊文件，已跳过。</translation>
    </message>
    <message>
        <source>The member “%1” would lie outside the archive, and was skipped.</source>
        <translation>成员“%1”会位于压缩包之外，已跳过。</translation>
    </message>
    <message>
        <source>The members of some groups are not recorded. The ends of their links are numbers within the group, not ranks, and are marked as local.</source>
        <translation>部分通信域的成员未被记录。其链路两端是域内编号而不是 Rank，已标为“域内编号”。</translation>
    </message>
    <message>
        <source>The model is compiled, but its kernels are still launched one by one. Replay them as a graph (mode="reduce-overhead", or the engine's graph mode), or use larger batches.</source>
        <translation>模型已编译，但其 Kernel 仍是逐个下发的。请以图的方式重放（mode="reduce-overhead"，或推理引擎的图模式），或增大 batch。</translation>
    </message>
    <message>
        <source>The name of %1 does not say which operator it belongs to.</source>
        <translation>从 %1 的名称看不出它属于哪个算子。</translation>
    </message>
    <message>
        <source>The operators that changed most</source>
        <translation>变化最大的算子</translation>
    </message>
    <message>
        <source>The other end of some sends and receives was not read. Their waits, and the bubble, are estimated from the rank's own fastest transfer.</source>
        <translation>部分发送和接收的对端未被读取。其等待和空泡是根据本 Rank 最快的一次传输估算的。</translation>
    </message>
    <message>
        <source>The other ranks wait for rank %1</source>
        <translation>其他 Rank 在等待 Rank %1</translation>
    </message>
    <message>
        <source>The other ranks wait for rank %1, which was not profiled</source>
        <translation>其他 Rank 在等待未采集的 Rank %1</translation>
    </message>
    <message>
        <source>The path by operator</source>
        <translation>按算子统计的路径</translation>
    </message>
    <message>
        <source>The path is followed into the %1 ranks that cause the most wait, not into all.</source>
        <translation>路径只追踪到造成等待最多的 %1 个 Rank，而不是全部。</translation>
    </message>
    <message>
        <source>The path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>The pattern is empty.</source>
        <translation>表达式为空。</translation>
    </message>
    <message>
        <source>The peaks of the device “%1” are not known, so there are rates but no limits. Give them in a hardware file.</source>
        <translation>Device“%1”的峰值未知，因此只有速率，没有硬件极限。请在硬件文件中给出峰值。</translation>
    </message>
    <message>
        <source>The peaks of this device are not known, so there are rates but no limits. Give them in a hardware file.</source>
        <translation>此 Device 的峰值未知，因此只有速率，没有硬件极限。请在硬件文件中给出峰值。</translation>
    </message>
    <message>
        <source>The pickle is cut short at byte %1.</source>
        <translation>pickle 在字节 %1 处被截断。</translation>
    </message>
    <message>
        <source>The pickle is damaged at byte %1.</source>
        <translation>pickle 在字节 %1 处损坏。</translation>
    </message>
    <message>
        <source>The pickle names or calls a Python object at byte %1. Stepscope reads only plain data, and runs nothing.</source>
        <translation>pickle 在字节 %1 处引用或调用了 Python 对象。Stepscope 只读取纯数据，不执行任何代码。</translation>
    </message>
    <message>
        <source>The pickle refers to the same records over and over, which no snapshot does.</source>
        <translation>pickle 反复引用相同的记录，正常的快照不会如此。</translation>
    </message>
    <message>
        <source>The pipeline waits for stage %1, which computes longest</source>
        <translation>流水线在等待计算最久的 Stage %1</translation>
    </message>
    <message>
        <source>The plane %1 is not read.</source>
        <translation>未读取 Plane %1。</translation>
    </message>
    <message>
        <source>The plane %1, which starts at byte %2, is damaged.</source>
        <translation>始于字节 %2 的 Plane %1 已损坏。</translation>
    </message>
    <message>
        <source>The plane at byte %1 passes the limit of %2 bytes.</source>
        <translation>字节 %1 处的 Plane 超过了 %2 字节的上限。</translation>
    </message>
    <message>
        <source>The profile does not link kernels to the host calls that launched them, so why the device waited is unknown. Record host and device activity together.</source>
        <translation>性能数据没有把 Kernel 与下发它们的 Host 调用关联起来，因此 Device 等待的原因未知。请同时记录 Host 和 Device 活动。</translation>
    </message>
    <message>
        <source>The profile does not show how much.</source>
        <translation>性能数据无法说明其影响有多大。</translation>
    </message>
    <message>
        <source>The profile has no CPU samples. %1</source>
        <translation>性能数据中没有 CPU 采样。%1</translation>
    </message>
    <message>
        <source>The profile has no device events, so the host's clock is the common one.</source>
        <translation>性能数据中没有 Device 事件，因此以 Host 时钟为公共时钟。</translation>
    </message>
    <message>
        <source>The profile has no memory records. %1</source>
        <translation>性能数据中没有内存记录。%1</translation>
    </message>
    <message>
        <source>The profile has no record of the data pipeline. %1</source>
        <translation>性能数据中没有数据流水线的记录。%1</translation>
    </message>
    <message>
        <source>The profile has no records of a device's memory. %1</source>
        <translation>性能数据中没有 Device 内存的记录。%1</translation>
    </message>
    <message>
        <source>The profile has no shapes. In PyTorch, record it with record_shapes=True, which emit_nvtx takes too.</source>
        <translation>性能数据中没有形状。在 PyTorch 中请用 record_shapes=True 采集，emit_nvtx 也接受该参数。</translation>
    </message>
    <message>
        <source>The profile has no shapes. Record it with profiler_level=Level1 and record_shapes=True, or with msprof --task-time=l1.</source>
        <translation>性能数据中没有形状。请用 profiler_level=Level1 和 record_shapes=True 采集，或用 msprof --task-time=l1 采集。</translation>
    </message>
    <message>
        <source>The profile has no steps, so all of its work is taken as one, warm-up included.</source>
        <translation>性能数据没有迭代，因此全部任务（含预热）被视为一次迭代。</translation>
    </message>
    <message>
        <source>The profile has no steps. Choose a slice that begins each with --step-marker REGEX, or from the slice's menu. This one repeats, though it may only be a layer: --step-marker %1</source>
        <translation>性能数据中没有迭代。请用 --step-marker REGEX 或在事件的菜单中，选择标志每次迭代开始的事件。下面这个事件重复出现，但可能只是模型的一层：--step-marker %1</translation>
    </message>
    <message>
        <source>The profile has no steps. Choose a slice that begins each with --step-marker REGEX, or from the slice's menu.</source>
        <translation>性能数据中没有迭代。请用 --step-marker REGEX 或在事件的菜单中，选择标志每次迭代开始的事件。</translation>
    </message>
    <message>
        <source>The profile has no timeline of these operators, so the figures are the profiler's own totals for the whole run, without percentiles, shapes, streams or steps.</source>
        <translation>性能数据中没有这些算子的时间线，因此数值是 Profiler 自己对整次运行的总计，不含分位数、形状、流或迭代。</translation>
    </message>
    <message>
        <source>The profile has no timeline to take a range of.</source>
        <translation>性能数据没有时间线，无法选取范围。</translation>
    </message>
    <message>
        <source>The profile marks no steps, so all of its work is taken as one.</source>
        <translation>性能数据未标记迭代，因此全部工作按一次迭代处理。</translation>
    </message>
    <message>
        <source>The profile marks no steps, so they are inferred: each runs from one %1 to the next. Choose another marker with --step-marker, or from a slice's menu.</source>
        <translation>性能数据没有标记迭代，因此迭代是推断的：从一个 %1 到下一个为一个迭代。可用 --step-marker 或在事件的菜单中选择其他标记。</translation>
    </message>
    <message>
        <source>The profile marks no steps, so they are inferred: each runs from one %1 to the next.</source>
        <translation>性能数据未标记迭代，因此迭代由推断得出：每次迭代从一个 %1 到下一个为止。</translation>
    </message>
    <message>
        <source>The profile names no modules, so only marked regions are shown. In PyTorch, record it with with_stack=True.</source>
        <translation>性能数据中没有模块名，因此只显示标注过的区域。在 PyTorch 中请用 with_stack=True 采集。</translation>
    </message>
    <message>
        <source>The profile names no modules. Record the host too, with with_modules=True and with_stack=True.</source>
        <translation>性能数据中没有模块名。请同时采集 Host，并指定 with_modules=True 和 with_stack=True。</translation>
    </message>
    <message>
        <source>The profile records no groups, so each collective is taken to span all %1 ranks.</source>
        <translation>性能数据没有记录通信域，因此假定每次集合通信都涉及全部 %1 个 Rank。</translation>
    </message>
    <message>
        <source>The profiler reported: %1</source>
        <translation>Profiler 报告：%1</translation>
    </message>
    <message>
        <source>The profiler wrote host and device events on one clock.</source>
        <translation>Profiler 用同一个时钟写出 Host 和 Device 事件。</translation>
    </message>
    <message>
        <source>The profiler's own marks</source>
        <translation>Profiler 自身的标记</translation>
    </message>
    <message>
        <source>The query is empty.</source>
        <translation>查询为空。</translation>
    </message>
    <message>
        <source>The query needs more memory than is free, or than its limit of %1. Narrow its rows.</source>
        <translation>查询所需内存超过了空闲内存或 %1 的上限。请缩小查询的行范围。</translation>
    </message>
    <message>
        <source>The query's temporary file cannot be written: the disk is full, or the file passed its limit of %1. Narrow its rows, or name another folder in TMPDIR.</source>
        <translation>无法写入查询的临时文件：磁盘已满，或文件超过了 %1 的上限。请缩小查询的行范围，或在 TMPDIR 中指定其他目录。</translation>
    </message>
    <message>
        <source>The queue of %1 (operator %2) is %3 full, while its input is %4 full.</source>
        <translation>%1（算子 %2）的队列占用率为 %3，而其输入的占用率为 %4。</translation>
    </message>
    <message>
        <source>The range lies outside the profile, which runs from %1 to %2 ns.</source>
        <translation>该范围在性能数据之外，性能数据的时间为 %1 至 %2 ns。</translation>
    </message>
    <message>
        <source>The rank's device is %1. Work on %2 is shown on the timeline, and left out of every figure.</source>
        <translation>该 Rank 的 Device 是 %1。%2 上的任务会显示在时间线上，但不计入任何统计。</translation>
    </message>
    <message>
        <source>The ranks disagree about the members of the group %1. They may be of different jobs, so its collectives are not matched and no rank is blamed for them.</source>
        <translation>各 Rank 对通信域 %1 的成员记录不一致。它们可能来自不同的作业，因此不匹配其集合通信，也不归咎于任何 Rank。</translation>
    </message>
    <message>
        <source>The ranks' collectives of %1 differ in number or kind. Only steps in which they agree are matched, so waits and clock skew may be incomplete.</source>
        <translation>各 Rank 在 %1 中的集合通信数量或种类不同。只匹配一致的迭代，因此等待和时钟偏差可能不完整。</translation>
    </message>
    <message>
        <source>The recording ends early in step %1, which stays out of means.</source>
        <translation>记录在迭代 %1 中途结束，该迭代不计入平均值。</translation>
    </message>
    <message>
        <source>The report has no pictures of the timeline: they need the window's graphical libraries.</source>
        <translation>报告中没有时间线图片：绘制它们需要窗口所用的图形库。</translation>
    </message>
    <message>
        <source>The series %1 has %2 samples for %3 times.</source>
        <translation>序列 %1 有 %2 个采样，却有 %3 个时间点。</translation>
    </message>
    <message>
        <source>The settings cannot be read.</source>
        <translation>无法读取设置。</translation>
    </message>
    <message>
        <source>The shown ranks side by side</source>
        <translation>所显示 Rank 的对比</translation>
    </message>
    <message>
        <source>The snapshot has no segments and no events. No memory of a device was in use.</source>
        <translation>快照中没有内存段，也没有事件。当时没有使用任何 Device 内存。</translation>
    </message>
    <message>
        <source>The source is pageable memory. Pin it, and copy ahead of use, without blocking and on a stream of its own.</source>
        <translation>源数据位于可分页内存。请改用锁页内存，并在单独的流上以非阻塞方式提前拷贝。</translation>
    </message>
    <message>
        <source>The stages of the pipeline wait for each other</source>
        <translation>流水线的各 Stage 在互相等待</translation>
    </message>
    <message>
        <source>The stages of the pipeline</source>
        <translation>流水线的各 Stage</translation>
    </message>
    <message>
        <source>The step time grew by %1, which is above the limit of %2.</source>
        <translation>迭代耗时增长了 %1，超过了上限 %2。</translation>
    </message>
    <message>
        <source>The step</source>
        <translation>整次迭代</translation>
    </message>
    <message>
        <source>The steps differ widely. The median one takes %1, and the slowest, step %2 of rank %3, takes %4.</source>
        <translation>各次迭代差异很大。中位迭代耗时 %1；最慢的是 Rank %3 的迭代 %2，耗时 %4。</translation>
    </message>
    <message>
        <source>The summary is damaged. Run summarize again to replace it.</source>
        <translation>摘要已损坏。请重新运行 summarize 以替换它。</translation>
    </message>
    <message>
        <source>The summary is missing for rank %1. Run summarize again to add it.</source>
        <translation>缺少 Rank %1 的摘要。请重新运行 summarize 以补上。</translation>
    </message>
    <message>
        <source>The synthetic device's own clock.</source>
        <translation>合成 Device 自己的时钟。</translation>
    </message>
    <message>
        <source>The table %1 has no column “%2”.</source>
        <translation>表 %1 没有“%2”列。</translation>
    </message>
    <message>
        <source>The table %1 is damaged after %2 rows.</source>
        <translation>表 %1 在 %2 行之后损坏。</translation>
    </message>
    <message>
        <source>The table has no column “%1”.</source>
        <translation>表中没有“%1”列。</translation>
    </message>
    <message>
        <source>The tables are read-only, so only SELECT statements run.</source>
        <translation>这些表是只读的，只能运行 SELECT 语句。</translation>
    </message>
    <message>
        <source>The timeline around the note</source>
        <translation>该笔记附近的时间线</translation>
    </message>
    <message>
        <source>The timeline has no task for the row of %1, which was left out.</source>
        <translation>时间线上没有与 %1 这一行对应的任务，已略去。</translation>
    </message>
    <message>
        <source>The trace holds no events that can be shown.</source>
        <translation>trace 中没有可显示的事件。</translation>
    </message>
    <message>
        <source>The trace is cut short or damaged before its first event.</source>
        <translation>trace 在第一个事件之前就被截断或损坏。</translation>
    </message>
    <message>
        <source>The transfer %1 of rank %2 has no counterpart on the other rank. Its wait is unknown, and is left out of the bubble.</source>
        <translation>Rank %2 的传输 %1 在对端 Rank 上没有对应项。其等待未知，不计入空泡。</translation>
    </message>
    <message>
        <source>The transfer to the device is the bottleneck</source>
        <translation>向 Device 的传输是瓶颈</translation>
    </message>
    <message>
        <source>The two sides share no names, as with different devices. Their framework operators may still match: compare by operator.</source>
        <translation>两侧没有相同的名称，Device 不同时通常如此。框架算子仍可能匹配：请按算子对比。</translation>
    </message>
    <message>
        <source>The typical step is free of it, but in %1 of %2 steps it holds the device up for %3 in all, in: %4.</source>
        <translation>典型迭代中没有此问题，但在 %2 个迭代中的 %1 个里，它使 Device 共等待 %3，发生在：%4。</translation>
    </message>
    <message>
        <source>The typical step is free of it. It costs %1 in all, in some steps only.</source>
        <translation>典型迭代中没有此问题。它仅见于部分迭代，共耗时 %1。</translation>
    </message>
    <message>
        <source>The value at byte %1 is larger than the limit of %2 bytes.</source>
        <translation>字节 %1 处的值超过了 %2 字节的上限。</translation>
    </message>
    <message>
        <source>The waits of some ranks are unknown. Their transfer time includes them.</source>
        <translation>部分 Rank 的等待未知，已包含在其传输时间中。</translation>
    </message>
    <message>
        <source>There is no such field. Peaks are fp64, fp32, tf32, fp16, fp8, int8, fp4 and memory_tb_s.</source>
        <translation>没有这个字段。峰值字段有 fp64、fp32、tf32、fp16、fp8、int8、fp4 和 memory_tb_s。</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>没有这个文件或文件夹。</translation>
    </message>
    <message>
        <source>There is no view %1. The views are: %2.</source>
        <translation>没有视图 %1。可用的视图：%2。</translation>
    </message>
    <message>
        <source>There is not enough memory to load it.</source>
        <translation>内存不足，无法加载。</translation>
    </message>
    <message>
        <source>There is not enough memory. Try one rank with --rank, or fewer steps with --steps.</source>
        <translation>内存不足。请用 --rank 只选一个 Rank，或用 --steps 减少迭代。</translation>
    </message>
    <message>
        <source>These are summaries. For arguments, source lines, counters and memory, fetch the full profile of the rank that comm names as the straggler and of one other; info gives their paths.</source>
        <translation>这些是摘要。如需参数、源码行、计数器和内存，请获取 comm 指出的慢卡及另一个 Rank 的完整性能数据；info 会给出它们的路径。</translation>
    </message>
    <message>
        <source>These are the first %1 of %2 rows.</source>
        <translation>共 %2 行，这里列出前 %1 行。</translation>
    </message>
    <message>
        <source>These calls take the most time beyond the hardware's limit.</source>
        <translation>以下调用超出硬件极限的耗时最多。</translation>
    </message>
    <message>
        <source>These figures are for the iterations of the kind “%1”, which take most of the time.</source>
        <translation>以上数值针对耗时占比最大的“%1”类迭代。</translation>
    </message>
    <message>
        <source>These files are not read: %1.</source>
        <translation>以下文件未读取：%1。</translation>
    </message>
    <message>
        <source>These notes have version %1, and this Stepscope reads up to version %2.</source>
        <translation>这些笔记的版本是 %1，而此 Stepscope 最高只能读取版本 %2。</translation>
    </message>
    <message>
        <source>These ranks have no recorded kernels: %1. What is known of their steps comes from the profiler's own totals. The waterfall, the operators and the causes of idle time are those of the other ranks.</source>
        <translation>以下 Rank 没有记录到 Kernel：%1。其迭代数据来自 Profiler 自己的总计。瀑布图、算子和空闲原因只涵盖其余 Rank。</translation>
    </message>
    <message>
        <source>These ranks stand out in the same way: %1.</source>
        <translation>以下 Rank 有同样的异常：%1。</translation>
    </message>
    <message>
        <source>These records are not read: %1.</source>
        <translation>以下记录未读取：%1。</translation>
    </message>
    <message>
        <source>These stay on the device. Avoid them by working in place, keeping tensors contiguous, and reusing buffers.</source>
        <translation>这些拷贝发生在 Device 内部。可通过原地操作、保持张量连续和复用缓冲区来避免。</translation>
    </message>
    <message>
        <source>These steps are on another clock than the timeline, and were left out.</source>
        <translation>这些迭代与时间线不在同一时钟上，已略去。</translation>
    </message>
    <message>
        <source>These summaries are of different runs: %1 and %2. Summarize one into an empty folder.</source>
        <translation>这些摘要来自不同的运行：%1 和 %2。请把其中一个汇总到空文件夹。</translation>
    </message>
    <message>
        <source>These tables are not read: %1.</source>
        <translation>以下表未读取：%1。</translation>
    </message>
    <message>
        <source>They come in long runs, and the device is idle for %1 a step between them, mostly before: %2.</source>
        <translation>它们成串出现，Device 每次迭代在它们之间空闲 %1，主要在以下 Kernel 之前：%2。</translation>
    </message>
    <message>
        <source>They were made for a profile with other content.</source>
        <translation>这些笔记对应的是另一份性能数据。</translation>
    </message>
    <message>
        <source>This is a summary. For this rank's timeline, fetch %1.</source>
        <translation>这是摘要。如需此 Rank 的时间线，请获取 %1。</translation>
    </message>
    <message>
        <source>This is a synthetic sample with planted faults, not a measurement.</source>
        <translation>这是植入了故障的合成示例，不是实测数据。</translation>
    </message>
    <message>
        <source>This is not a notes file, or it is damaged.</source>
        <translation>这不是笔记文件，或文件已损坏。</translation>
    </message>
    <message>
        <source>This is the transfer between the stages, with their waits left out. Run it beside compute, or send less.</source>
        <translation>这是 Stage 之间的传输，不含等待。请使其与计算并行，或减少发送量。</translation>
    </message>
    <message>
        <source>This link leads to a folder that holds it, and was skipped.</source>
        <translation>此链接指向包含它自身的文件夹，已跳过。</translation>
    </message>
    <message>
        <source>This run is compared with the base “%1”. Times and calls are means for one step of one rank.</source>
        <translation>本次运行与基线“%1”对比。耗时和调用次数均为单个 Rank 每次迭代的均值。</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Times count from %1 ns, as on the timeline's ruler.</source>
        <translation>时刻从 %1 ns 起算，与时间线的标尺一致。</translation>
    </message>
    <message>
        <source>Times last</source>
        <translation>最后到达次数</translation>
    </message>
    <message>
        <source>To local number</source>
        <translation>目标（域内编号）</translation>
    </message>
    <message>
        <source>To rank</source>
        <translation>目标 Rank</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 数</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Total time</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Total, uncut</source>
        <translation>总耗时（未截取）</translation>
    </message>
    <message>
        <source>Track</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>通信量</translation>
    </message>
    <message>
        <source>Training waits %1 a step for its next batch.</source>
        <translation>每次迭代中，训练等待下一批数据的时间为 %1。</translation>
    </message>
    <message>
        <source>Training waits for input</source>
        <translation>训练在等待输入</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Transfers are sent again in the group %1</source>
        <translation>通信域 %1 中发生了重传</translation>
    </message>
    <message>
        <source>Transit in collectives</source>
        <translation>集合通信的传输</translation>
    </message>
    <message>
        <source>Transit</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>传输方式</translation>
    </message>
    <message>
        <source>Turn on graph kernel fusion (jit_level O1), or replace the chain with a fused operator.</source>
        <translation>请开启图算融合（jit_level O1），或用融合算子替换这条算子链。</translation>
    </message>
    <message>
        <source>Turn the automatic collector off (gc.disable or gc.freeze), and collect every few hundred steps, on all ranks at once.</source>
        <translation>关闭自动垃圾回收（gc.disable 或 gc.freeze），改为每几百个迭代在所有 Rank 上同时回收一次。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Typical step of each rank</source>
        <translation>各 Rank 的典型迭代</translation>
    </message>
    <message>
        <source>Unaligned</source>
        <translation>未对齐</translation>
    </message>
    <message>
        <source>Unknown phase</source>
        <translation>阶段未知</translation>
    </message>
    <message>
        <source>Unpack the archive for this: %1</source>
        <translation>请先解压此压缩包：%1</translation>
    </message>
    <message>
        <source>Unset ACLNN_CACHE_LIMIT, whose default is 10000.</source>
        <translation>请取消设置 ACLNN_CACHE_LIMIT，其默认值为 10000。</translation>
    </message>
    <message>
        <source>Unset ASCEND_LAUNCH_BLOCKING.</source>
        <translation>请取消设置 ASCEND_LAUNCH_BLOCKING。</translation>
    </message>
    <message>
        <source>Up to %1 a step, which is %2 of it. A replay with the fix saves %3.</source>
        <translation>每次迭代最多 %1，占迭代的 %2。按该办法回放，预期节省 %3。</translation>
    </message>
    <message>
        <source>Up to %1 a step, which is %2 of it.</source>
        <translation>每次迭代最多 %1，占迭代的 %2。</translation>
    </message>
    <message>
        <source>Use a 16-bit type for these, where the model's accuracy allows it.</source>
        <translation>在模型精度允许时，请对这些运算使用 16 位类型。</translation>
    </message>
    <message>
        <source>Use fused operators for them, or replay them as a graph.</source>
        <translation>请改用融合算子，或以图的方式重放。</translation>
    </message>
    <message>
        <source>Use mixed precision (mindspore.amp), where the model's accuracy allows it.</source>
        <translation>在模型精度允许时，请使用混合精度（mindspore.amp）。</translation>
    </message>
    <message>
        <source>Use more micro-batches in a step, or fewer stages, or an interleaved schedule.</source>
        <translation>请增加每次迭代的 micro-batch 数、减少 Stage 数，或改用交错式调度。</translation>
    </message>
    <message>
        <source>Use precompiled operators: torch.npu.set_compile_mode(jit_compile=False).</source>
        <translation>请使用预编译算子：torch.npu.set_compile_mode(jit_compile=False)。</translation>
    </message>
    <message>
        <source>Use the device's own communication library for these tensors, or run the collectives beside compute.</source>
        <translation>请对这些张量使用 Device 自己的通信库，或使集合通信与计算并行。</translation>
    </message>
    <message>
        <source>Vector GFLOP/s</source>
        <translation>Vector GFLOP/s</translation>
    </message>
    <message>
        <source>Vector pipe</source>
        <translation>Vector 流水</translation>
    </message>
    <message>
        <source>Wait caused</source>
        <translation>造成的等待</translation>
    </message>
    <message>
        <source>Wait in collectives</source>
        <translation>集合通信的等待</translation>
    </message>
    <message>
        <source>Wait or signal</source>
        <translation>等待或信号</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Waited for</source>
        <translation>被等待的 Rank</translation>
    </message>
    <message>
        <source>Waited for: rank %1</source>
        <translation>被等待的是 Rank %1</translation>
    </message>
    <message>
        <source>Waiting for other ranks</source>
        <translation>等待其他 Rank</translation>
    </message>
    <message>
        <source>Waits and stragglers need matching collectives of two or more ranks.</source>
        <translation>分析等待和慢卡需要两个及以上 Rank 的匹配集合通信。</translation>
    </message>
    <message>
        <source>Wall time</source>
        <translation>墙钟时间</translation>
    </message>
    <message>
        <source>Warm up every case before measuring, and keep the compiler's cache between runs.</source>
        <translation>请在测量前预热所有情形，并在多次运行之间保留编译缓存。</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>What changed</source>
        <translation>与基线相比的变化</translation>
    </message>
    <message>
        <source>What is used</source>
        <translation>资源占用</translation>
    </message>
    <message>
        <source>What runs</source>
        <translation>运行了什么</translation>
    </message>
    <message>
        <source>What to tune first</source>
        <translation>优先调优的算子</translation>
    </message>
    <message>
        <source>What was run</source>
        <translation>运行概况</translation>
    </message>
    <message>
        <source>Where the step's time goes</source>
        <translation>迭代耗时的构成</translation>
    </message>
    <message>
        <source>Where time goes</source>
        <translation>时间去向</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Who waits</source>
        <translation>谁在等待</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>With %1 equal stages and a micro-batch count of %2, the schedule would leave %3 of the step.</source>
        <translation>若 %1 个 Stage 完全均衡且 micro-batch 数为 %2，调度固有的空泡占迭代的 %3。</translation>
    </message>
    <message>
        <source>Within</source>
        <translation>位于</translation>
    </message>
    <message>
        <source>Without output_timeline_data_%1.txt only totals are known. Where their column is execution_time, they are the average of one step.</source>
        <translation>缺少 output_timeline_data_%1.txt 时只知道总计。若其列为 execution_time，则是一次迭代的平均值。</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>并行度</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>处理中</translation>
    </message>
    <message>
        <source>World size</source>
        <translation>总 Rank 数</translation>
    </message>
    <message>
        <source>allocation</source>
        <translation>内存分配</translation>
    </message>
    <message>
        <source>between ranks</source>
        <translation>Rank 之间</translation>
    </message>
    <message>
        <source>clock skew of %1 corrected</source>
        <translation>已校正 %1 的时钟偏差</translation>
    </message>
    <message>
        <source>clock skew of %1 not corrected</source>
        <translation>未校正 %1 的时钟偏差</translation>
    </message>
    <message>
        <source>clock skew unknown: no collective is known to end together</source>
        <translation>时钟偏差未知：没有已知同时结束的集合通信</translation>
    </message>
    <message>
        <source>cntvct from %1, in units of 10 ns, less clock_monotonic_raw from %2.</source>
        <translation>%1 中的 cntvct（单位 10 ns）减去 %2 中的 clock_monotonic_raw。</translation>
    </message>
    <message>
        <source>code that the profile does not trace</source>
        <translation>性能数据未跟踪的代码</translation>
    </message>
    <message>
        <source>collectionTimeBegin less clockMonotonicRaw, from %1.</source>
        <translation>collectionTimeBegin 减去 clockMonotonicRaw，取自 %1。</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>compilation</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>cut short</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>data loading</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>decode</source>
        <translation>Decode</translation>
    </message>
    <message>
        <source>dependency</source>
        <translation>依赖</translation>
    </message>
    <message>
        <source>device_start_time, in µs, less host_monotonic_raw_time, from %1.</source>
        <translation>device_start_time（单位 µs）减去 host_monotonic_raw_time，取自 %1。</translation>
    </message>
    <message>
        <source>engine</source>
        <translation>推理引擎</translation>
    </message>
    <message>
        <source>exposed communication</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>garbage collection</source>
        <translation>垃圾回收</translation>
    </message>
    <message>
        <source>gone</source>
        <translation>消失</translation>
    </message>
    <message>
        <source>gpu_start_time less host_monotonic_raw_time, from %1.</source>
        <translation>gpu_start_time 减去 host_monotonic_raw_time，取自 %1。</translation>
    </message>
    <message>
        <source>host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>host_start.log.%1 and dev_start.log.%1 (in PyNative mode, %2)</source>
        <translation>host_start.log.%1 和 dev_start.log.%1（PyNative 模式下为 %2）</translation>
    </message>
    <message>
        <source>idle time</source>
        <translation>空闲时间</translation>
    </message>
    <message>
        <source>inferred</source>
        <translation>推断</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>launch overhead</source>
        <translation>下发开销</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>marker</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>mean of %1 inferred steps on %2 ranks</source>
        <translation>%2 个 Rank、%1 个推断迭代的均值</translation>
    </message>
    <message>
        <source>mean of %1 inferred steps</source>
        <translation>%1 次推断迭代的均值</translation>
    </message>
    <message>
        <source>mean of %1 steps on %2 ranks</source>
        <translation>%2 个 Rank 共 %1 次迭代的均值</translation>
    </message>
    <message>
        <source>mean of %1 steps</source>
        <translation>%1 次迭代的均值</translation>
    </message>
    <message>
        <source>mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>more compute</source>
        <translation>计算更多</translation>
    </message>
    <message>
        <source>more work</source>
        <translation>工作量更大</translation>
    </message>
    <message>
        <source>msprof wrote host and device events on the host's monotonic clock, which %1 ties to the epoch.</source>
        <translation>msprof 用 Host 的单调时钟写出 Host 和 Device 事件，%1 将该时钟与纪元时间关联。</translation>
    </message>
    <message>
        <source>msprof's timeline is on the host's monotonic clock.</source>
        <translation>msprof 的时间线使用 Host 的单调时钟。</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>no kernels</source>
        <translation>无 Kernel</translation>
    </message>
    <message>
        <source>no recorded group</source>
        <translation>未记录通信域</translation>
    </message>
    <message>
        <source>no steps were recorded</source>
        <translation>未记录迭代</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>one inferred step</source>
        <translation>1 次推断的迭代</translation>
    </message>
    <message>
        <source>one inferred step, mean of %1 ranks</source>
        <translation>1 个推断的迭代，%1 个 Rank 的均值</translation>
    </message>
    <message>
        <source>one step</source>
        <translation>一次迭代</translation>
    </message>
    <message>
        <source>one step, mean of %1 ranks</source>
        <translation>一次迭代，%1 个 Rank 的均值</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>partly unrecorded</source>
        <translation>部分未记录</translation>
    </message>
    <message>
        <source>prefill</source>
        <translation>Prefill</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>reference clock</source>
        <translation>参考时钟</translation>
    </message>
    <message>
        <source>runtime</source>
        <translation>运行时</translation>
    </message>
    <message>
        <source>slow device</source>
        <translation>Device 慢</translation>
    </message>
    <message>
        <source>slow host</source>
        <translation>Host 慢</translation>
    </message>
    <message>
        <source>slow link</source>
        <translation>链路慢</translation>
    </message>
    <message>
        <source>stage %1, %2</source>
        <translation>Stage %1，%2</translation>
    </message>
    <message>
        <source>step %1 of rank %2</source>
        <translation>Rank %2 的迭代 %1</translation>
    </message>
    <message>
        <source>step %1; click to zoom</source>
        <translation>迭代 %1；点击放大</translation>
    </message>
    <message>
        <source>step trace</source>
        <translation>迭代轨迹</translation>
    </message>
    <message>
        <source>synchronization</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>the peak is %1 of it</source>
        <translation>峰值占其 %1</translation>
    </message>
    <message>
        <source>torch_npu version</source>
        <translation>torch_npu 版本</translation>
    </message>
    <message>
        <source>unaligned</source>
        <translation>未对齐</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>unrecorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>up to %1</source>
        <translation>最高 %1</translation>
    </message>
    <message>
        <source>wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>“%1” is no call of %2; the rest of its line is skipped.</source>
        <translation>“%1”不是 %2 的调用；已跳过该行的其余部分。</translation>
    </message>
    <message>
        <source>“%1” is no number above 0 and up to %2. Peaks are in TFLOP/s and TB/s.</source>
        <translation>“%1”不是大于 0 且不超过 %2 的数。峰值的单位是 TFLOP/s 和 TB/s。</translation>
    </message>
    <message>
        <source>“%1” is no reading of the clock %2.</source>
        <translation>“%1”不是时钟 %2 的读数。</translation>
    </message>
    <message>
        <source>“%1” is no regular expression: %2</source>
        <translation>“%1”不是有效的正则表达式：%2</translation>
    </message>
</context>
<context>
    <name>stepscope::views::AdvicePage</name>
    <message>
        <source>“Up to” bounds the saving in a typical step; “expected” comes from a replay of the fix. Savings do not add up.</source>
        <translation>“最多可节省”是典型迭代中的上限；“预期”来自对该办法的回放。各项节省不能相加。</translation>
    </message>
    <message>
        <source>No rule found as much as 1% of a step to save</source>
        <translation>没有规则发现可节省迭代耗时 1% 及以上的问题</translation>
    </message>
</context>
<context>
    <name>stepscope::views::AreaPanel</name>
    <message>
        <source>Area</source>
        <translation>区域</translation>
    </message>
    <message>
        <source>Summing the area</source>
        <translation>正在汇总区域</translation>
    </message>
    <message>
        <source>Limit all pages to it</source>
        <translation>将所有页面限定到此区域</translation>
    </message>
    <message>
        <source>The other pages then cover only the area's time, on all tracks.</source>
        <translation>其他页面将只统计该区域的时间范围，涵盖所有泳道。</translation>
    </message>
    <message>
        <source>The area was not summed</source>
        <translation>未统计该区域</translation>
    </message>
    <message>
        <source>Drag over tracks, or along the ruler for all tracks. The ends snap to the edges of slices.</source>
        <translation>在泳道上拖动，或沿标尺拖动以选择全部泳道。两端会吸附到事件边缘。</translation>
    </message>
    <message>
        <source>No area is selected</source>
        <translation>未选择区域</translation>
    </message>
    <message>
        <source>%1 · no operator, call or task ran</source>
        <translation>%1 · 没有算子、调用或任务在运行</translation>
    </message>
    <message>
        <source>%1 · work: wall time %2, self time %3</source>
        <translation>%1 · 算子、调用和任务：墙钟时间 %2，自身耗时 %3</translation>
    </message>
    <message>
        <source>No slice lies in this area.</source>
        <translation>此区域内没有事件。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::BarChart</name>
    <message>
        <source>The tallest of %1 neighbours</source>
        <translation>相邻 %1 项中最高的一项</translation>
    </message>
    <message>
        <source>Total: %1</source>
        <translation>总计：%1</translation>
    </message>
</context>
<context>
    <name>stepscope::views::BaseChoice</name>
    <message>
        <source>Compare with</source>
        <translation>对比对象</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>The chosen instant</source>
        <translation>所选时刻</translation>
    </message>
    <message>
        <source>The end of another file…</source>
        <translation>另一文件的结束时刻…</translation>
    </message>
    <message>
        <source>Open an earlier snapshot</source>
        <translation>打开较早的快照</translation>
    </message>
</context>
<context>
    <name>stepscope::views::Chart</name>
    <message>
        <source>Nothing to show here.</source>
        <translation>这里没有可显示的内容。</translation>
    </message>
    <message>
        <source>Save the chart</source>
        <translation>保存图表</translation>
    </message>
    <message>
        <source>The chart cannot be saved.</source>
        <translation>无法保存图表。</translation>
    </message>
    <message>
        <source>Save as PNG…</source>
        <translation>另存为 PNG…</translation>
    </message>
    <message>
        <source>PNG pictures (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>Save as SVG…</source>
        <translation>另存为 SVG…</translation>
    </message>
    <message>
        <source>SVG pictures (*.svg)</source>
        <translation>SVG 图片 (*.svg)</translation>
    </message>
</context>
<context>
    <name>stepscope::views::CommPage</name>
    <message>
        <source>Stragglers</source>
        <translation>慢卡</translation>
    </message>
    <message>
        <source>Time by type</source>
        <translation>各类型耗时</translation>
    </message>
    <message>
        <source>Ranks by step</source>
        <translation>各 Rank 与迭代</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Traffic over links</source>
        <translation>链路流量</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>By kind and size</source>
        <translation>按类别和数据量</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>The profile records no links here.</source>
        <translation>性能数据在这里没有记录链路。</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>度量</translation>
    </message>
    <message>
        <source>No collective lies in the selection</source>
        <translation>所选范围内没有集合通信</translation>
    </message>
    <message>
        <source>Collectives appear when a distributed job is profiled with device activities. On Ascend, profiler level 1 adds waits and links.</source>
        <translation>采集分布式作业的 Device 活动时才会有集合通信。在昇腾上，采集级别 1 会增加等待和链路信息。</translation>
    </message>
    <message>
        <source>This profile records no communication</source>
        <translation>此性能数据没有记录通信</translation>
    </message>
    <message>
        <source>summed over %1 ranks</source>
        <translation>%1 个 Rank 之和</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>collectives: %1</source>
        <translation>集合通信：%1</translation>
    </message>
    <message>
        <source>Transit</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Waited for most</source>
        <translation>被等待最多</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>%1; click to show it</source>
        <translation>%1；点击查看</translation>
    </message>
    <message>
        <source>%1; not profiled</source>
        <translation>%1；未采集</translation>
    </message>
    <message>
        <source>Loading the profile</source>
        <translation>正在加载性能数据</translation>
    </message>
</context>
<context>
    <name>stepscope::views::CommandPalette</name>
    <message>
        <source>Type a command</source>
        <translation>输入命令</translation>
    </message>
    <message>
        <source>Command palette</source>
        <translation>命令面板</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Select a slice</source>
        <translation>选择事件</translation>
    </message>
    <message>
        <source>Click</source>
        <translation>单击</translation>
    </message>
    <message>
        <source>Zoom to a slice</source>
        <translation>缩放到事件</translation>
    </message>
    <message>
        <source>Double click</source>
        <translation>双击</translation>
    </message>
    <message>
        <source>Select and measure an area</source>
        <translation>选择并测量区域</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Zoom at the cursor</source>
        <translation>在光标处缩放</translation>
    </message>
    <message>
        <source>Ctrl+wheel, pinch</source>
        <translation>Ctrl+滚轮、双指捏合</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Shift+wheel, Shift+drag</source>
        <translation>Shift+滚轮、Shift+拖动</translation>
    </message>
    <message>
        <source>Scroll the tracks</source>
        <translation>滚动泳道</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>滚轮</translation>
    </message>
    <message>
        <source>Reorder tracks</source>
        <translation>调整泳道顺序</translation>
    </message>
    <message>
        <source>Drag a name</source>
        <translation>拖动名称</translation>
    </message>
    <message>
        <source>Go through tracks and slices</source>
        <translation>浏览泳道和事件</translation>
    </message>
    <message>
        <source>Next and previous match</source>
        <translation>下一个和上一个匹配项</translation>
    </message>
    <message>
        <source>Keys and mouse</source>
        <translation>键盘和鼠标</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Mouse and arrows</source>
        <translation>鼠标和方向键</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
</context>
<context>
    <name>stepscope::views::ComparePage</name>
    <message>
        <source>Slower</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>变快</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新</translation>
    </message>
    <message>
        <source>Largest changes in a step</source>
        <translation>每次迭代中最大的变化</translation>
    </message>
    <message>
        <source>Parts of a step</source>
        <translation>迭代的各部分</translation>
    </message>
    <message>
        <source>Operators in a step, the largest change first</source>
        <translation>每次迭代中的算子，变化最大的在前</translation>
    </message>
    <message>
        <source>What to compare</source>
        <translation>对比内容</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>By operator and shapes</source>
        <translation>按算子和形状</translation>
    </message>
    <message>
        <source>By module</source>
        <translation>按模块</translation>
    </message>
    <message>
        <source>By module class</source>
        <translation>按模块类</translation>
    </message>
    <message>
        <source>By class</source>
        <translation>按算子类别</translation>
    </message>
    <message>
        <source>By phase</source>
        <translation>按阶段</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By shapes</source>
        <translation>按形状</translation>
    </message>
    <message>
        <source>Host side</source>
        <translation>Host 侧</translation>
    </message>
    <message>
        <source>Timelines</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>This rank was not loaded. Choose a rank or a run above.</source>
        <translation>此 Rank 未加载。请在上方选择 Rank 或运行。</translation>
    </message>
    <message>
        <source>Loading the profile</source>
        <translation>正在加载性能数据</translation>
    </message>
    <message>
        <source>Choose what to compare with</source>
        <translation>请选择对比对象</translation>
    </message>
    <message>
        <source>Open an earlier run as the base, or choose two ranks or two steps above.</source>
        <translation>打开较早的一次运行作为基线，或在上方选择两个 Rank 或两次迭代。</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open a profile folder</source>
        <translation>打开性能数据文件夹</translation>
    </message>
    <message>
        <source>Base: %1</source>
        <translation>基线：%1</translation>
    </message>
    <message>
        <source>New: %1</source>
        <translation>新：%1</translation>
    </message>
</context>
<context>
    <name>stepscope::views::CompareSide</name>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open a file…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Open a profile folder</source>
        <translation>打开性能数据文件夹</translation>
    </message>
    <message>
        <source>Open a trace, a database or an archive</source>
        <translation>打开 trace、数据库或压缩包</translation>
    </message>
    <message>
        <source>The profile cannot be opened.</source>
        <translation>无法打开性能数据。</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>全部迭代</translation>
    </message>
</context>
<context>
    <name>stepscope::views::CpuPage</name>
    <message>
        <source>User</source>
        <translation>用户态</translation>
    </message>
    <message>
        <source>System</source>
        <translation>内核态</translation>
    </message>
    <message>
        <source>I/O</source>
        <translation>I/O</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Runnable processes</source>
        <translation>可运行进程</translation>
    </message>
    <message>
        <source>Context switches</source>
        <translation>上下文切换</translation>
    </message>
    <message>
        <source>%1 %2: %3</source>
        <translation>%1 %2：%3</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Process: %1</source>
        <translation>进程：%1</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>整机</translation>
    </message>
    <message>
        <source>Process and operators</source>
        <translation>进程和算子</translation>
    </message>
    <message>
        <source>Scheduler</source>
        <translation>调度器</translation>
    </message>
    <message>
        <source>Averages</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>During the operator</source>
        <translation>算子执行期间</translation>
    </message>
    <message>
        <source>From step</source>
        <translation>起始迭代</translation>
    </message>
    <message>
        <source>To step</source>
        <translation>结束迭代</translation>
    </message>
    <message>
        <source>Samples: %1</source>
        <translation>采样：%1</translation>
    </message>
    <message>
        <source>Processors</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>Sampled every %1 ms</source>
        <translation>每 %1 ms 采样一次</translation>
    </message>
    <message>
        <source>There are no CPU samples and no host events here</source>
        <translation>这里没有 CPU 采样，也没有 Host 事件</translation>
    </message>
    <message>
        <source>Busy share over time (derived from host events)</source>
        <translation>忙碌占比随时间的变化（由 Host 事件推算）</translation>
    </message>
    <message>
        <source>Busiest thread (derived)</source>
        <translation>最忙的线程（推算）</translation>
    </message>
    <message>
        <source>Threads with events</source>
        <translation>有事件的线程</translation>
    </message>
    <message>
        <source>A call that blocks counts as busy</source>
        <translation>阻塞的调用也计为忙碌</translation>
    </message>
    <message>
        <source>CPU samples</source>
        <translation>CPU 采样</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>MindSpore records them with data_process=True</source>
        <translation>MindSpore 用 data_process=True 记录</translation>
    </message>
    <message>
        <source>Threads (derived)</source>
        <translation>线程（推算）</translation>
    </message>
</context>
<context>
    <name>stepscope::views::DetailsPanel</name>
    <message>
        <source>Searching</source>
        <translation>正在搜索</translation>
    </message>
    <message>
        <source>Details of the selected slice</source>
        <translation>所选事件的详情</translation>
    </message>
    <message>
        <source>Find all calls with this name</source>
        <translation>查找所有同名调用</translation>
    </message>
    <message>
        <source>Copy the details</source>
        <translation>复制详情</translation>
    </message>
    <message>
        <source>Show this operator's tensors</source>
        <translation>显示此算子的张量</translation>
    </message>
    <message>
        <source>No slice is selected</source>
        <translation>未选择事件</translation>
    </message>
    <message>
        <source>Click a slice for its details, or drag over tracks to measure and sum an area. W and S zoom, A and D pan, and ? lists all keys.</source>
        <translation>单击事件查看详情，或在泳道上拖动以测量并汇总区域。W 和 S 缩放，A 和 D 平移，? 列出全部快捷键。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::DrillPane</name>
    <message>
        <source>Calls, the longest first; double-click one to see it on the timeline</source>
        <translation>调用，最长的在前；双击可在时间线上查看</translation>
    </message>
    <message>
        <source>Operators by input shapes; double-click a row for its calls</source>
        <translation>按输入形状统计的算子；双击一行查看其调用</translation>
    </message>
    <message>
        <source>Operators; double-click a row for its shapes</source>
        <translation>算子；双击一行查看其形状</translation>
    </message>
    <message>
        <source>Operators by input shapes; double-click a row for its kernels</source>
        <translation>按输入形状统计的算子；双击一行查看其 Kernel</translation>
    </message>
    <message>
        <source>Modules, each without those inside it; double-click a row to look inside it</source>
        <translation>模块（不含其子模块）；双击一行查看其内部</translation>
    </message>
    <message>
        <source>Operators; double-click a row to look inside it</source>
        <translation>算子；双击一行查看其内部</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Costliest</source>
        <translation>耗时最多</translation>
    </message>
    <message>
        <source>Durations</source>
        <translation>耗时分布</translation>
    </message>
    <message>
        <source>Time in each step</source>
        <translation>每次迭代中的耗时</translation>
    </message>
    <message>
        <source>Analysing</source>
        <translation>正在分析</translation>
    </message>
    <message>
        <source>Show the longest call</source>
        <translation>显示最长的调用</translation>
    </message>
    <message>
        <source>No call lies in a step.</source>
        <translation>没有调用位于迭代之内。</translation>
    </message>
    <message>
        <source>Durations of %1</source>
        <translation>%1 的耗时分布</translation>
    </message>
    <message>
        <source>There is one call, which takes %1.</source>
        <translation>只有一次调用，耗时 %1。</translation>
    </message>
    <message>
        <source>The profile holds no single calls.</source>
        <translation>性能数据中没有单次调用。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::EfficiencyPage</name>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Whole run</source>
        <translation>整次运行</translation>
    </message>
    <message>
        <source>no steps are marked</source>
        <translation>未标记迭代</translation>
    </message>
    <message>
        <source>The hardware's limit</source>
        <translation>硬件极限</translation>
    </message>
    <message>
        <source>%1 of the step, for the modelled work</source>
        <translation>占迭代的 %1，仅含已建模的任务</translation>
    </message>
    <message>
        <source>FLOPs, of the peak</source>
        <translation>算力利用率</translation>
    </message>
    <message>
        <source>%1 of matrix work</source>
        <translation>矩阵运算量 %1</translation>
    </message>
    <message>
        <source>Modelled</source>
        <translation>已建模</translation>
    </message>
    <message>
        <source>of the kernels' time</source>
        <translation>占 Kernel 耗时</translation>
    </message>
    <message>
        <source>Use the built-in peaks</source>
        <translation>使用内置峰值</translation>
    </message>
    <message>
        <source>From the hardware's limit to the real step</source>
        <translation>从硬件极限到实际迭代耗时</translation>
    </message>
    <message>
        <source>Roofline; click a point for its row</source>
        <translation>Roofline；单击一个点可定位到对应行</translation>
    </message>
    <message>
        <source>What to tune first; double-click a row to see its longest call</source>
        <translation>优先调优的算子；双击一行查看其最长的调用</translation>
    </message>
    <message>
        <source>Hardware file…</source>
        <translation>硬件文件…</translation>
    </message>
    <message>
        <source>No step lies in the selection.</source>
        <translation>所选范围内没有迭代。</translation>
    </message>
    <message>
        <source>No call has both FLOPs and bytes.</source>
        <translation>没有同时具备 FLOPs 和访存量的调用。</translation>
    </message>
    <message>
        <source>Open a hardware file</source>
        <translation>打开硬件文件</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV 文件 (*.csv)</translation>
    </message>
    <message>
        <source>The hardware file cannot be used</source>
        <translation>无法使用该硬件文件</translation>
    </message>
    <message>
        <source>No kernel lies in the selection</source>
        <translation>所选范围内没有 Kernel</translation>
    </message>
</context>
<context>
    <name>stepscope::views::ExportDialog</name>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>Export as a Chrome trace</source>
        <translation>导出为 Chrome trace</translation>
    </message>
    <message>
        <source>Those shown (rank %1)</source>
        <translation>已显示的（Rank %1）</translation>
    </message>
    <message>
        <source>All %1</source>
        <translation>全部 %1 个</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Include notes</source>
        <translation>包含笔记</translation>
    </message>
    <message>
        <source>Start at time zero</source>
        <translation>从零时刻开始</translation>
    </message>
    <message>
        <source>Other viewers resolve epoch times only to 256 ns.</source>
        <translation>其他查看器对纪元时间的分辨率只有 256 ns。</translation>
    </message>
    <message>
        <source>Give overlapping slices threads of their own</source>
        <translation>为重叠的事件单独分配线程</translation>
    </message>
    <message>
        <source>Other viewers drop slices that overlap in part.</source>
        <translation>其他查看器会丢弃部分重叠的事件。</translation>
    </message>
    <message>
        <source>Correct the skew between ranks</source>
        <translation>校正 Rank 之间的时钟偏差</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Everything</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Some steps</source>
        <translation>部分迭代</translation>
    </message>
    <message>
        <source>The selected range</source>
        <translation>所选范围</translation>
    </message>
    <message>
        <source>What to export</source>
        <translation>导出内容</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>起始迭代</translation>
    </message>
    <message>
        <source>Last step</source>
        <translation>结束迭代</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>A name that ends in .gz is compressed.</source>
        <translation>以 .gz 结尾的文件会被压缩。</translation>
    </message>
    <message>
        <source>Choose the file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Chrome traces (*.json *.json.gz)</source>
        <translation>Chrome trace (*.json *.json.gz)</translation>
    </message>
    <message>
        <source>That file exists. Press Export again to replace it.</source>
        <translation>该文件已存在。再按一次“导出”即可替换。</translation>
    </message>
    <message>
        <source>Exported %1 slices to %2</source>
        <translation>已将 %1 个事件导出到 %2</translation>
    </message>
    <message>
        <source>The file was written.</source>
        <translation>文件已写入。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::FlameGraph</name>
    <message>
        <source>All: %1</source>
        <translation>全部：%1</translation>
    </message>
    <message>
        <source>Total: %1 (%2)
Self: %3
Calls: %4</source>
        <translation>总计：%1（%2）
自身：%3
调用次数：%4</translation>
    </message>
</context>
<context>
    <name>stepscope::views::GapsPage</name>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>whole run</source>
        <translation>整次运行</translation>
    </message>
    <message>
        <source>Idle by cause</source>
        <translation>空闲原因</translation>
    </message>
    <message>
        <source>Idle or unrecorded</source>
        <translation>空闲或未记录</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>in all</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>%1 of all gaps</source>
        <translation>占全部间隙的 %1</translation>
    </message>
    <message>
        <source>%1 of the idle time</source>
        <translation>占空闲时间的 %1</translation>
    </message>
    <message>
        <source>%1; the device may have been busy</source>
        <translation>%1；Device 可能并未空闲</translation>
    </message>
    <message>
        <source>Idle time by cause</source>
        <translation>按原因统计的空闲时间</translation>
    </message>
    <message>
        <source>Causes in each step</source>
        <translation>每次迭代中的原因</translation>
    </message>
    <message>
        <source>Gaps; double-click one to see it on the timeline</source>
        <translation>间隙；双击可在时间线上查看</translation>
    </message>
    <message>
        <source>No idle gap was found</source>
        <translation>未发现空闲间隙</translation>
    </message>
</context>
<context>
    <name>stepscope::views::HeatMap</name>
    <message>
        <source>not recorded</source>
        <translation>未记录</translation>
    </message>
</context>
<context>
    <name>stepscope::views::HolderFlame</name>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>No memory is held here.</source>
        <translation>此处没有被持有的内存。</translation>
    </message>
    <message>
        <source>All: %1</source>
        <translation>全部：%1</translation>
    </message>
    <message>
        <source>%1, without the %2 from before the recording</source>
        <translation>%1，不含采集开始前的 %2</translation>
    </message>
</context>
<context>
    <name>stepscope::views::KernelsPage</name>
    <message>
        <source>Class</source>
        <translation>算子类别</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Device tasks; double-click one to see it on the timeline</source>
        <translation>Device 任务；双击可在时间线上查看</translation>
    </message>
    <message>
        <source>All but copies and communication</source>
        <translation>拷贝和通信以外的全部</translation>
    </message>
    <message>
        <source>No such task lies in the selection.</source>
        <translation>所选范围内没有这类任务。</translation>
    </message>
    <message>
        <source>This rank has no recorded device tasks</source>
        <translation>此 Rank 没有记录到 Device 任务</translation>
    </message>
    <message>
        <source>Record the device's activity too, or choose another rank.</source>
        <translation>请同时采集 Device 活动，或选择其他 Rank。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::LifetimeChart</name>
    <message>
        <source>Lifetimes</source>
        <translation>生命周期</translation>
    </message>
    <message>
        <source>The profile has no single allocations here.</source>
        <translation>性能数据在这里没有单次分配的记录。</translation>
    </message>
    <message>
        <source>Lifetimes of the %1 largest of %2</source>
        <translation>%2 个中最大的 %1 个的生命周期</translation>
    </message>
    <message>
        <source>One colour for each operator</source>
        <translation>每个算子一种颜色</translation>
    </message>
    <message>
        <source>Never released</source>
        <translation>从未释放</translation>
    </message>
    <message>
        <source>%1, never released</source>
        <translation>%1，从未释放</translation>
    </message>
    <message>
        <source>%1, from %2 to %3</source>
        <translation>%1，从 %2 到 %3</translation>
    </message>
    <message>
        <source>%1 for %2</source>
        <translation>%1，持续 %2</translation>
    </message>
</context>
<context>
    <name>stepscope::views::MainWindow</name>
    <message>
        <source>Open profiles</source>
        <translation>已打开的性能数据</translation>
    </message>
    <message>
        <source>The profile has no rank %1.</source>
        <translation>性能数据中没有 Rank %1。</translation>
    </message>
    <message>
        <source>Its first rank is shown instead.</source>
        <translation>改为显示其第一个 Rank。</translation>
    </message>
    <message>
        <source>The profile cannot be opened.</source>
        <translation>无法打开性能数据。</translation>
    </message>
    <message>
        <source>Clocks aligned</source>
        <translation>时钟已对齐</translation>
    </message>
    <message>
        <source>Some clocks are not aligned</source>
        <translation>部分时钟未对齐</translation>
    </message>
    <message>
        <source>Skew between ranks is not corrected</source>
        <translation>Rank 之间的时钟偏差未校正</translation>
    </message>
    <message>
        <source>One clock</source>
        <translation>单一时钟</translation>
    </message>
    <message>
        <source>%1 · Diagnostics: %2</source>
        <translation>%1 · 诊断：%2</translation>
    </message>
</context>
<context>
    <name>stepscope::views::MarkerOffer</name>
    <message>
        <source>This profile has no steps</source>
        <translation>此性能数据没有迭代</translation>
    </message>
    <message>
        <source>Use it as the step marker</source>
        <translation>将其用作迭代标记</translation>
    </message>
    <message>
        <source>Choose a slice that begins each step: right-click it on the timeline and pick “Use as step marker”, or type a pattern for its name.</source>
        <translation>请选择标志每次迭代开始的事件：在时间线上右键单击它并选择“用作迭代标记”，或输入其名称的匹配模式。</translation>
    </message>
    <message>
        <source>Suggested marker</source>
        <translation>建议的标记</translation>
    </message>
    <message>
        <source>Type a pattern…</source>
        <translation>输入匹配模式…</translation>
    </message>
    <message>
        <source>“%1” repeats, though it may only be a layer of the model.</source>
        <translation>“%1”重复出现，但它也可能只是模型的一层。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::MatchesPanel</name>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配</translation>
    </message>
    <message>
        <source>Press Ctrl+F to search names and arguments.</source>
        <translation>按 Ctrl+F 搜索名称和参数。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::MemoryPage</name>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Memory of</source>
        <translation>内存所属</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Holders by</source>
        <translation>持有者分组</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Graph %1</source>
        <translation>图 %1</translation>
    </message>
    <message>
        <source>All graphs</source>
        <translation>全部图</translation>
    </message>
    <message>
        <source>This profile has no memory records</source>
        <translation>此性能数据没有内存记录</translation>
    </message>
    <message>
        <source>Driver modules</source>
        <translation>驱动模块</translation>
    </message>
    <message>
        <source>Allocator</source>
        <translation>分配器</translation>
    </message>
    <message>
        <source>Recorded allocations</source>
        <translation>已记录的分配</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>活跃</translation>
    </message>
    <message>
        <source>Peak %1</source>
        <translation>峰值 %1</translation>
    </message>
    <message>
        <source>Capacity %1</source>
        <translation>容量 %1</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>Memory of %1 over time</source>
        <translation>%1 的内存随时间的变化</translation>
    </message>
    <message>
        <source>Event (the snapshot has no times)</source>
        <translation>事件序号（快照中没有时间）</translation>
    </message>
    <message>
        <source>Memory of %1 over its events</source>
        <translation>%1 的内存随事件的变化</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>增长</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>It takes three steps to tell</source>
        <translation>需要三次迭代才能判断</translation>
    </message>
    <message numerus="yes">
        <source>Over %n steps</source>
        <translation>
            <numerusform>在 %n 次迭代中</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 a step</source>
        <translation>每次迭代 %1</translation>
    </message>
    <message>
        <source>Kept by %1</source>
        <translation>由 %1 持有</translation>
    </message>
    <message>
        <source>Free at the peak</source>
        <translation>峰值时的空闲内存</translation>
    </message>
    <message>
        <source>Largest free block: %1</source>
        <translation>最大空闲块：%1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>Most reserved</source>
        <translation>最大预留</translation>
    </message>
    <message>
        <source>Held by the allocator</source>
        <translation>由分配器持有</translation>
    </message>
    <message>
        <source>Never released</source>
        <translation>从未释放</translation>
    </message>
    <message>
        <source>Allocations: %1</source>
        <translation>分配次数：%1</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Static</source>
        <translation>静态</translation>
    </message>
    <message>
        <source>Forward starts</source>
        <translation>前向开始</translation>
    </message>
    <message>
        <source>Backward ends</source>
        <translation>反向结束</translation>
    </message>
    <message>
        <source>Memory over the execution order</source>
        <translation>内存随执行顺序的变化</translation>
    </message>
    <message>
        <source>Weights and constants</source>
        <translation>权重和常量</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>Of the device</source>
        <translation>占 Device</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Tensors: %1</source>
        <translation>张量：%1</translation>
    </message>
    <message>
        <source>Alive at the peak</source>
        <translation>峰值时存活</translation>
    </message>
    <message>
        <source>Alive at node %1</source>
        <translation>在节点 %1 存活</translation>
    </message>
    <message>
        <source>event %1</source>
        <translation>事件 %1</translation>
    </message>
    <message>
        <source>Holders at %1</source>
        <translation>%1 时的持有者</translation>
    </message>
    <message>
        <source>Changes up to %1</source>
        <translation>截至 %1 的变化</translation>
    </message>
    <message>
        <source>Alive at %1</source>
        <translation>在 %1 存活</translation>
    </message>
    <message>
        <source>Holders at the peak</source>
        <translation>峰值时的持有者</translation>
    </message>
    <message>
        <source>Changes up to the peak</source>
        <translation>截至峰值的变化</translation>
    </message>
</context>
<context>
    <name>stepscope::views::MemoryPanels</name>
    <message>
        <source>Holders</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>Never released</source>
        <translation>从未释放</translation>
    </message>
    <message>
        <source>After each step</source>
        <translation>每次迭代之后</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>Alive</source>
        <translation>存活</translation>
    </message>
    <message>
        <source>Segments</source>
        <translation>内存段</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Lifetimes</source>
        <translation>生命周期</translation>
    </message>
    <message>
        <source>No allocation that the profile records is alive here.</source>
        <translation>性能数据记录的分配在这里都不存活。</translation>
    </message>
    <message>
        <source>All that was allocated here was released.</source>
        <translation>这里分配的内存都已释放。</translation>
    </message>
    <message>
        <source>Nothing has changed. Click the curve to choose another instant.</source>
        <translation>没有变化。单击曲线可选择其他时刻。</translation>
    </message>
    <message>
        <source>No memory is held here.</source>
        <translation>此处没有被持有的内存。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::Minimap</name>
    <message>
        <source>Steps and minimap</source>
        <translation>迭代和缩略图</translation>
    </message>
    <message>
        <source>No steps. Right-click a slice to use it as the step marker.</source>
        <translation>没有迭代。右键单击事件可将其用作迭代标记。</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Drag to move the view, or to pick a new one.</source>
        <translation>拖动可移动视图或选取新的视图。</translation>
    </message>
    <message>
        <source>%1 takes %2.
Click to zoom to it. Shift+click selects steps for every page.</source>
        <translation>%1 耗时 %2。
单击可缩放到该迭代。Shift+单击可为所有页面选择迭代。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::NoteKeeper</name>
    <message>
        <source>Reading notes</source>
        <translation>正在读取笔记</translation>
    </message>
    <message>
        <source>The stored notes cannot be read. The file is left as it is, and new notes are not stored.</source>
        <translation>无法读取已存储的笔记。该文件保持原样，新笔记不会存储。</translation>
    </message>
    <message>
        <source>The notes cannot be stored. Use File &gt; Save notes to keep them.</source>
        <translation>无法存储笔记。请用“文件 &gt; 保存笔记”保留它们。</translation>
    </message>
    <message>
        <source>The notes cannot be saved there.</source>
        <translation>无法将笔记保存到该位置。</translation>
    </message>
    <message>
        <source>The notes cannot be read.</source>
        <translation>无法读取笔记。</translation>
    </message>
    <message>
        <source>The notes were added, but they may not fit.</source>
        <translation>笔记已添加，但可能不适用。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::NotesPanel</name>
    <message>
        <source>Press M to mark the selected slice, the selected area or the time under the cursor.</source>
        <translation>按 M 标记所选事件、所选区域或光标处的时刻。</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>笔记</translation>
    </message>
    <message>
        <source>Name of the note</source>
        <translation>笔记名称</translation>
    </message>
    <message>
        <source>Text of the note</source>
        <translation>笔记内容</translation>
    </message>
    <message>
        <source>Go there</source>
        <translation>前往</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>%1, for %2</source>
        <translation>%1，持续 %2</translation>
    </message>
</context>
<context>
    <name>stepscope::views::OperatorTreeModel</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
</context>
<context>
    <name>stepscope::views::OperatorsPage</name>
    <message>
        <source>Side</source>
        <translation>Host/Device</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Operator and shapes</source>
        <translation>算子和形状</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Module class</source>
        <translation>模块类</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>算子类别</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Tree of scopes</source>
        <translation>作用域树</translation>
    </message>
    <message>
        <source>Tree of host stacks</source>
        <translation>Host 调用栈树</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核类型</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Up one level</source>
        <translation>返回上一级</translation>
    </message>
    <message>
        <source>All operators</source>
        <translation>全部算子</translation>
    </message>
    <message>
        <source>No operator lies in the selection</source>
        <translation>所选范围内没有算子</translation>
    </message>
    <message>
        <source>Cover all steps and all time</source>
        <translation>涵盖全部迭代和全部时间</translation>
    </message>
    <message>
        <source>This profile records no such operators</source>
        <translation>此性能数据没有记录这类算子</translation>
    </message>
    <message>
        <source>Try the other side, or another grouping.</source>
        <translation>请尝试在 Host 与 Device 之间切换，或改用其他分组。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::OverviewPage</name>
    <message>
        <source>Device</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>Device 内存</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>%1 of %2 shown</source>
        <translation>显示 %1 个，共 %2 个</translation>
    </message>
    <message>
        <source>Recorded time</source>
        <translation>记录时长</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Host threads</source>
        <translation>Host 线程</translation>
    </message>
    <message>
        <source>Diagnostics</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>This profile has no steps and no device work.</source>
        <translation>此性能数据没有迭代，也没有 Device 任务。</translation>
    </message>
    <message>
        <source>This profile records no operators.</source>
        <translation>此性能数据没有记录算子。</translation>
    </message>
    <message>
        <source>Everything was read without a problem.</source>
        <translation>全部内容读取正常。</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>Device operators</source>
        <translation>Device 算子</translation>
    </message>
    <message>
        <source>Host operators</source>
        <translation>Host 算子</translation>
    </message>
    <message>
        <source>operators: %1</source>
        <translation>算子：%1</translation>
    </message>
    <message>
        <source>types: %1</source>
        <translation>类型：%1</translation>
    </message>
    <message>
        <source>Device time, from the first kernel to the last</source>
        <translation>Device 时间，从第一个 Kernel 到最后一个</translation>
    </message>
    <message>
        <source>Time of each step of rank %1</source>
        <translation>Rank %1 每次迭代的耗时</translation>
    </message>
    <message>
        <source>Time of each step</source>
        <translation>每次迭代的耗时</translation>
    </message>
    <message>
        <source>Costliest device operators</source>
        <translation>耗时最多的 Device 算子</translation>
    </message>
    <message>
        <source>Costliest host operators</source>
        <translation>耗时最多的 Host 算子</translation>
    </message>
</context>
<context>
    <name>stepscope::views::Page</name>
    <message>
        <source>Analysing</source>
        <translation>正在分析</translation>
    </message>
    <message>
        <source>The analysis did not finish</source>
        <translation>分析未完成</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>It was cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Analysing…</source>
        <translation>正在分析…</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>All %1</source>
        <translation>全部 %1 个</translation>
    </message>
    <message>
        <source>Those shown</source>
        <translation>当前显示的</translation>
    </message>
</context>
<context>
    <name>stepscope::views::PathPage</name>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>whole run</source>
        <translation>整次运行</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>mean of the %1 steps</source>
        <translation>“%1”类迭代的均值</translation>
    </message>
    <message>
        <source>Recorded step</source>
        <translation>实测迭代耗时</translation>
    </message>
    <message>
        <source>Estimated step</source>
        <translation>估算迭代耗时</translation>
    </message>
    <message>
        <source>choose what to scale above</source>
        <translation>请在上方选择缩放对象</translation>
    </message>
    <message>
        <source>%1; the host sets the pace</source>
        <translation>%1；受 Host 限制</translation>
    </message>
    <message>
        <source>a change of %1</source>
        <translation>变化 %1</translation>
    </message>
    <message>
        <source>What the path is spent on</source>
        <translation>路径耗时的构成</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>The path, in time order</source>
        <translation>路径（按时间顺序）</translation>
    </message>
    <message>
        <source>Undo the scaling</source>
        <translation>撤销缩放</translation>
    </message>
    <message>
        <source>Highlight on the timeline</source>
        <translation>在时间线上高亮</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>Factor for its durations</source>
        <translation>耗时的倍数</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>There is no critical path to show</source>
        <translation>没有可显示的关键路径</translation>
    </message>
    <message>
        <source>All communication</source>
        <translation>全部通信</translation>
    </message>
    <message>
        <source>All compute</source>
        <translation>全部计算</translation>
    </message>
    <message>
        <source>All host work</source>
        <translation>全部 Host 工作</translation>
    </message>
    <message>
        <source>of the path</source>
        <translation>占路径</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
</context>
<context>
    <name>stepscope::views::PictureActions</name>
    <message>
        <source>Copy the timeline as a picture</source>
        <translation>将时间线复制为图片</translation>
    </message>
    <message>
        <source>Save the timeline as a picture…</source>
        <translation>将时间线保存为图片…</translation>
    </message>
    <message>
        <source>Save the timeline as a picture</source>
        <translation>将时间线保存为图片</translation>
    </message>
    <message>
        <source>PNG pictures (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
</context>
<context>
    <name>stepscope::views::PipelineDiagram</name>
    <message>
        <source>Operators, from the source to training</source>
        <translation>算子，从数据源到训练</translation>
    </message>
    <message>
        <source>The profile has no pipeline_profiling file.</source>
        <translation>性能数据中没有 pipeline_profiling 文件。</translation>
    </message>
    <message>
        <source>Average use of the output queue</source>
        <translation>输出队列的平均占用率</translation>
    </message>
    <message>
        <source>Slowest operator</source>
        <translation>最慢的算子</translation>
    </message>
    <message>
        <source>Workers: %1</source>
        <translation>并行度：%1</translation>
    </message>
    <message>
        <source>Its queue holds %1 of %2 on average.</source>
        <translation>其队列平均容纳 %1，容量为 %2。</translation>
    </message>
    <message>
        <source>It has no queue of its own.</source>
        <translation>它没有自己的队列。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::PipelinePage</name>
    <message>
        <source>Operator queues</source>
        <translation>算子队列</translation>
    </message>
    <message>
        <source>Host and device queues</source>
        <translation>Host 和 Device 队列</translation>
    </message>
    <message>
        <source>Wait for each batch</source>
        <translation>每个批次的等待</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Queues over time</source>
        <translation>队列随时间的变化</translation>
    </message>
    <message>
        <source>This profile has no record of the data pipeline</source>
        <translation>此性能数据没有数据流水线的记录</translation>
    </message>
    <message>
        <source>Show the gaps</source>
        <translation>显示间隙</translation>
    </message>
    <message>
        <source>Slowest operator</source>
        <translation>最慢的算子</translation>
    </message>
    <message>
        <source>Workers: %1</source>
        <translation>并行度：%1</translation>
    </message>
    <message>
        <source>Host queue empty</source>
        <translation>Host 队列为空</translation>
    </message>
    <message>
        <source>Device queue empty</source>
        <translation>Device 队列为空</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Full: %1</source>
        <translation>已满：%1</translation>
    </message>
    <message>
        <source>Wait for input</source>
        <translation>等待输入</translation>
    </message>
    <message>
        <source>On the host, in all</source>
        <translation>Host 上合计</translation>
    </message>
    <message>
        <source>In GetNext, in all</source>
        <translation>GetNext 中合计</translation>
    </message>
    <message>
        <source>In these steps</source>
        <translation>在这些迭代中</translation>
    </message>
    <message>
        <source>In step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>In steps %1 to %2</source>
        <translation>迭代 %1 至 %2</translation>
    </message>
    <message>
        <source>CPU use</source>
        <translation>CPU 使用率</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Device</translation>
    </message>
</context>
<context>
    <name>stepscope::views::ProfileOpener</name>
    <message>
        <source>Looking for profiles</source>
        <translation>正在查找性能数据</translation>
    </message>
    <message>
        <source>Loading the profile</source>
        <translation>正在加载性能数据</translation>
    </message>
    <message>
        <source>Choose a run</source>
        <translation>选择一次运行</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Ranks: %1 · Format: %2</source>
        <translation>Rank 数：%1 · 格式：%2</translation>
    </message>
    <message>
        <source>This folder holds several runs. Choose the one to open.</source>
        <translation>此文件夹包含多次运行。请选择要打开的一次。</translation>
    </message>
    <message>
        <source>The profile cannot be opened.</source>
        <translation>无法打开性能数据。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::ProfileView</name>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Loading %1</source>
        <translation>正在加载 %1</translation>
    </message>
    <message>
        <source>The profile cannot be read again.</source>
        <translation>无法重新读取性能数据。</translation>
    </message>
    <message>
        <source>This rank cannot be loaded. Choose another above.</source>
        <translation>无法加载此 Rank。请在上方选择其他 Rank。</translation>
    </message>
    <message>
        <source>Not every rank could be loaded.</source>
        <translation>部分 Rank 无法加载。</translation>
    </message>
    <message>
        <source>Correct skew</source>
        <translation>校正偏差</translation>
    </message>
    <message>
        <source>Shifts each rank so that matching collectives end together.</source>
        <translation>平移各 Rank，使匹配的集合通信同时结束。</translation>
    </message>
    <message>
        <source>Every page covers only this range. Click to clear it.</source>
        <translation>所有页面只涵盖此范围。单击可清除。</translation>
    </message>
    <message>
        <source>Limited to %1</source>
        <translation>已限定为 %1</translation>
    </message>
    <message>
        <source>Reading the profile again</source>
        <translation>正在重新读取性能数据</translation>
    </message>
</context>
<context>
    <name>stepscope::views::ProgressStrip</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>stepscope::views::QueryPage</name>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Running the query</source>
        <translation>正在运行查询</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>The query gave no rows.</source>
        <translation>查询没有返回数据行。</translation>
    </message>
    <message>
        <source>It was cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Run the query</source>
        <translation>运行查询</translation>
    </message>
    <message>
        <source>Run (Ctrl+Enter)</source>
        <translation>运行 (Ctrl+Enter)</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Clear the list</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Only the first %1 rows are shown.</source>
        <translation>只显示前 %1 行。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::RankChoice</name>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
</context>
<context>
    <name>stepscope::views::RankLoader</name>
    <message>
        <source>Loading the profile</source>
        <translation>正在加载性能数据</translation>
    </message>
</context>
<context>
    <name>stepscope::views::RankPicker</name>
    <message>
        <source>Shown ranks</source>
        <translation>显示的 Rank</translation>
    </message>
    <message>
        <source>Ranks: %1</source>
        <translation>Rank 数：%1</translation>
    </message>
    <message>
        <source>Rank %1 (%2 in all)</source>
        <translation>Rank %1（共 %2 个）</translation>
    </message>
    <message>
        <source>Ranks %1 (%2 in all)</source>
        <translation>Rank %1（共 %2 个）</translation>
    </message>
    <message>
        <source>Ranks to show</source>
        <translation>要显示的 Rank</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Type ranks, such as 0, 4-7, or tick them.
A double click shows one alone.</source>
        <translation>输入 Rank（如 0, 4-7）或勾选。
双击可单独显示一个。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::RanksCard</name>
    <message>
        <source>Ranks side by side</source>
        <translation>各 Rank 对比</translation>
    </message>
    <message>
        <source>Comparing the ranks</source>
        <translation>正在对比各 Rank</translation>
    </message>
    <message>
        <source>Analysing…</source>
        <translation>正在分析…</translation>
    </message>
</context>
<context>
    <name>stepscope::views::RanksPage</name>
    <message>
        <source>Typical step of each rank</source>
        <translation>各 Rank 的典型迭代</translation>
    </message>
    <message>
        <source>Ranks by their place</source>
        <translation>按位置排列的 Rank</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>各 Stage</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>度量</translation>
    </message>
    <message>
        <source>There are no ranks to compare</source>
        <translation>没有可对比的 Rank</translation>
    </message>
    <message>
        <source>Ranks are compared by their steps, or by their device work. The selection has neither.</source>
        <translation>Rank 之间按迭代或 Device 任务对比，而所选范围内两者都没有。</translation>
    </message>
    <message>
        <source>not read: %1</source>
        <translation>未读取：%1</translation>
    </message>
    <message>
        <source>%1; it began the step late</source>
        <translation>%1；它较晚开始该迭代</translation>
    </message>
    <message>
        <source>%1 a step</source>
        <translation>每次迭代 %1</translation>
    </message>
    <message>
        <source>%1 a step; not profiled</source>
        <translation>每次迭代 %1；未采集</translation>
    </message>
    <message>
        <source>Waited for</source>
        <translation>被等待的 Rank</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>No single rank</source>
        <translation>没有明显的慢卡</translation>
    </message>
    <message>
        <source>none stands out</source>
        <translation>没有突出的 Rank</translation>
    </message>
    <message>
        <source>among those that were read</source>
        <translation>在已读取的 Rank 中</translation>
    </message>
    <message>
        <source>Outliers: %1</source>
        <translation>异常 Rank：%1 个</translation>
    </message>
    <message>
        <source>%1 a step beyond its like</source>
        <translation>每次迭代比同类多 %1</translation>
    </message>
    <message>
        <source>Largest bubble</source>
        <translation>最大空泡</translation>
    </message>
    <message>
        <source>%1 of the step, in stage %2</source>
        <translation>占迭代的 %1，位于 Stage %2</translation>
    </message>
    <message>
        <source>%1 of the step</source>
        <translation>占迭代的 %1</translation>
    </message>
    <message>
        <source>The schedule explains</source>
        <translation>调度固有的空泡</translation>
    </message>
    <message>
        <source>stages: %1, micro-batches: %2</source>
        <translation>%1 个 Stage，%2 个 micro-batch</translation>
    </message>
    <message>
        <source>Heaviest stage</source>
        <translation>负载最重的 Stage</translation>
    </message>
    <message>
        <source>Stage %1</source>
        <translation>Stage %1</translation>
    </message>
    <message>
        <source>computes for %1</source>
        <translation>计算耗时 %1</translation>
    </message>
    <message>
        <source>Comparing the ranks</source>
        <translation>正在对比各 Rank</translation>
    </message>
</context>
<context>
    <name>stepscope::views::Remarks</name>
    <message>
        <source>The profile marks no steps, so they are inferred: each runs from one %1 to the next. To choose another marker, right-click a slice on the timeline.</source>
        <translation>性能数据未标记迭代，因此迭代由推断得出：每次迭代从一个 %1 到下一个为止。如需改用其他标记，请在时间线上右键单击事件。</translation>
    </message>
    <message>
        <source>The profile has no steps, so all of its work is taken as one, warm-up included. Choose a step marker on the Steps page.</source>
        <translation>性能数据没有迭代，因此全部工作（含预热）被视为一次迭代。请在“迭代”页选择迭代标记。</translation>
    </message>
    <message>
        <source>The findings are for the iterations of the kind “%1”, which take most of the time. Select others on the Steps page.</source>
        <translation>这些结论针对耗时占比最大的“%1”类迭代。可在“迭代”页选择其他迭代。</translation>
    </message>
    <message>
        <source>Remarks</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>%1 (Cases like this: %2)</source>
        <translation>%1（同类情况共 %2 处）</translation>
    </message>
</context>
<context>
    <name>stepscope::views::ReportDialog</name>
    <message>
        <source>Include notes</source>
        <translation>包含笔记</translation>
    </message>
    <message>
        <source>Export report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>The step, the findings with their evidence, operators, ranks and memory, for someone without Stepscope.</source>
        <translation>报告包含迭代耗时、各项发现及其证据、算子、Rank 和内存，没有 Stepscope 也能阅读。</translation>
    </message>
    <message>
        <source>It covers only the selected steps and range.</source>
        <translation>报告只涵盖所选的迭代和范围。</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>The report was written to %1</source>
        <translation>报告已写入 %1</translation>
    </message>
    <message>
        <source>Those shown (rank %1)</source>
        <translation>已显示的（Rank %1）</translation>
    </message>
    <message>
        <source>All %1</source>
        <translation>全部 %1 个</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>对比对象</translation>
    </message>
    <message>
        <source>With another open profile as its base, the report leads with what changed.</source>
        <translation>以另一份已打开的性能数据为基线时，报告会先列出变化。</translation>
    </message>
    <message>
        <source>One HTML file</source>
        <translation>单个 HTML 文件</translation>
    </message>
    <message>
        <source>Markdown, with its pictures beside it</source>
        <translation>Markdown，图片存放在同一文件夹</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Choose the file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Reports (*.html *.md)</source>
        <translation>报告 (*.html *.md)</translation>
    </message>
    <message>
        <source>That file exists. Press Export again to replace it.</source>
        <translation>该文件已存在。再按一次“导出”即可替换。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::ReportMaker</name>
    <message>
        <source>Making the report</source>
        <translation>正在生成报告</translation>
    </message>
</context>
<context>
    <name>stepscope::views::Roofline</name>
    <message>
        <source>%1 in %2 calls, at %3</source>
        <translation>%2 次调用共 %1，速率 %3</translation>
    </message>
    <message>
        <source>%1 of its limit</source>
        <translation>达到硬件极限的 %1</translation>
    </message>
    <message>
        <source>FLOPs for each byte</source>
        <translation>计算强度（FLOP/字节）</translation>
    </message>
    <message>
        <source>memory %1</source>
        <translation>内存 %1</translation>
    </message>
</context>
<context>
    <name>stepscope::views::SearchBox</name>
    <message>
        <source>Search slices</source>
        <translation>搜索事件</translation>
    </message>
    <message>
        <source>Clear the highlight</source>
        <translation>清除高亮</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>正在搜索</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Regular expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>Search arguments too</source>
        <translation>同时搜索参数</translation>
    </message>
    <message>
        <source>Invalid expression</source>
        <translation>表达式无效</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Matches of “%1”</source>
        <translation>“%1”的匹配项</translation>
    </message>
    <message>
        <source>Arguments cannot be read</source>
        <translation>无法读取参数</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 个</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
</context>
<context>
    <name>stepscope::views::SegmentChart</name>
    <message>
        <source>Segment map</source>
        <translation>内存段分布</translation>
    </message>
    <message>
        <source>No memory is reserved here.</source>
        <translation>此处没有预留内存。</translation>
    </message>
    <message>
        <source>In use: %1</source>
        <translation>使用中：%1</translation>
    </message>
    <message>
        <source>Free: %1</source>
        <translation>空闲：%1</translation>
    </message>
    <message>
        <source>Largest free block: %1</source>
        <translation>最大空闲块：%1</translation>
    </message>
    <message>
        <source>Released, and waiting for a stream</source>
        <translation>已释放，正在等待流同步</translation>
    </message>
    <message>
        <source>Waiting for a stream: %1</source>
        <translation>等待流同步：%1</translation>
    </message>
    <message>
        <source>In a segment of %1 at 0x%2</source>
        <translation>位于 0x%2 处大小为 %1 的内存段中</translation>
    </message>
</context>
<context>
    <name>stepscope::views::Session</name>
    <message>
        <source>Ranks that cannot be loaded and are left out: %1. The first is rank %2: %3</source>
        <translation>无法加载而被略过的 Rank 数：%1。第一个是 Rank %2：%3</translation>
    </message>
</context>
<context>
    <name>stepscope::views::SideBar</name>
    <message>
        <source>The shown ranks hold nothing for this page.</source>
        <translation>当前显示的 Rank 没有此页面所需的数据。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::StageChart</name>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Compute, phase unknown</source>
        <translation>计算（阶段未知）</translation>
    </message>
    <message>
        <source>Bubble</source>
        <translation>空泡</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Stage %1, rank %2</source>
        <translation>Stage %1，Rank %2</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>The profile does not say when the stages sent and received.</source>
        <translation>性能数据没有记录各 Stage 收发的时间。</translation>
    </message>
    <message>
        <source>Pipeline, in step %1</source>
        <translation>迭代 %1 的流水线</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Compute or idle, not recorded</source>
        <translation>计算或空闲（未记录）</translation>
    </message>
</context>
<context>
    <name>stepscope::views::StepFigures</name>
    <message>
        <source>Prefill step</source>
        <translation>Prefill 迭代</translation>
    </message>
    <message>
        <source>Decode step</source>
        <translation>Decode 迭代</translation>
    </message>
    <message>
        <source>Mixed step</source>
        <translation>混合迭代</translation>
    </message>
    <message>
        <source>Other step</source>
        <translation>其他迭代</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>Host 侧</translation>
    </message>
    <message>
        <source>the step's marker</source>
        <translation>迭代标记的时长</translation>
    </message>
    <message>
        <source>Device lag</source>
        <translation>Device 滞后</translation>
    </message>
    <message>
        <source>behind the host</source>
        <translation>落后于 Host</translation>
    </message>
    <message>
        <source>%1 of a %2 step</source>
        <translation>占 %2 迭代的 %1</translation>
    </message>
    <message>
        <source>Idle or unrecorded</source>
        <translation>空闲或未记录</translation>
    </message>
    <message>
        <source>%1 unrecorded</source>
        <translation>其中 %1 未记录</translation>
    </message>
    <message>
        <source>step %1; %2</source>
        <translation>迭代 %1；%2</translation>
    </message>
    <message>
        <source>The device ends a %4 step %1 after the host does. The step's time of %2 follows the device; its marker on the host takes %3.</source>
        <translation>Device 比 Host 晚 %1 结束一次 %4 迭代。迭代耗时 %2 以 Device 为准；Host 上的迭代标记耗时 %3。</translation>
    </message>
    <message>
        <source>The device runs behind the host, and ends a step %1 later. The step's time of %2 follows the device; its marker on the host takes %3.</source>
        <translation>Device 落后于 Host，每次迭代晚 %1 结束。迭代耗时 %2 以 Device 为准；Host 上的迭代标记耗时 %3。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::StepPicker</name>
    <message>
        <source>Selected steps</source>
        <translation>所选迭代</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>全部迭代</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>Steps %1-%2</source>
        <translation>迭代 %1-%2</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>起始迭代</translation>
    </message>
    <message>
        <source>Last step</source>
        <translation>结束迭代</translation>
    </message>
</context>
<context>
    <name>stepscope::views::StepText</name>
    <message>
        <source>Step %1 (inferred)</source>
        <translation>迭代 %1（推断）</translation>
    </message>
    <message>
        <source>Step %1 (%2)</source>
        <translation>迭代 %1（%2）</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>Host 侧</translation>
    </message>
    <message>
        <source>Device lag</source>
        <translation>Device 滞后</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 数</translation>
    </message>
    <message>
        <source>Inferred from</source>
        <translation>推断依据</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Inferred step</source>
        <translation>推断的迭代</translation>
    </message>
    <message>
        <source>No work is recorded here, but the device may have been busy.</source>
        <translation>此处没有记录到任务，但 Device 可能并未空闲。</translation>
    </message>
    <message>
        <source>The host's markers. The device runs behind them, and a step's time follows the device.</source>
        <translation>Host 上的迭代标记。Device 落后于这些标记，迭代耗时以 Device 为准。</translation>
    </message>
    <message>
        <source>Device tasks that the host has launched and that have not started.</source>
        <translation>Host 已下发但尚未开始执行的 Device 任务数。</translation>
    </message>
    <message>
        <source>Near zero, the device waits for the host. Where it is high, the host runs ahead.</source>
        <translation>接近零时，Device 在等待 Host；数值较高时，Host 领先于 Device。</translation>
    </message>
    <message>
        <source>Steps on the host</source>
        <translation>Host 上的迭代</translation>
    </message>
</context>
<context>
    <name>stepscope::views::StepsPage</name>
    <message>
        <source>Phases, as the profiler records them</source>
        <translation>Profiler 记录的各阶段</translation>
    </message>
    <message>
        <source>Iterations by kind</source>
        <translation>按类型统计的迭代</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Kind of iteration</source>
        <translation>迭代类别</translation>
    </message>
    <message>
        <source>No step lies in the selection.</source>
        <translation>所选范围内没有迭代。</translation>
    </message>
    <message>
        <source>In PyTorch, call the profiler's step() after each iteration. MindSpore and msprof record a step trace.</source>
        <translation>在 PyTorch 中，请在每次迭代后调用 Profiler 的 step()。MindSpore 和 msprof 会记录迭代轨迹。</translation>
    </message>
    <message>
        <source>Or right-click a slice on the timeline, and use it as the step marker.</source>
        <translation>也可以在时间线上右键单击事件，将其用作迭代标记。</translation>
    </message>
    <message>
        <source>This profile has no steps and no device work</source>
        <translation>此性能数据没有迭代，也没有 Device 任务</translation>
    </message>
    <message>
        <source>All kinds</source>
        <translation>全部类别</translation>
    </message>
    <message>
        <source>Time of each step; click or drag to select steps</source>
        <translation>每次迭代的耗时；单击或拖动可选择迭代</translation>
    </message>
    <message>
        <source>Device time, from the first kernel to the last</source>
        <translation>Device 时间，从第一个 Kernel 到最后一个</translation>
    </message>
    <message>
        <source>No steps were recorded, so this is each rank's whole span</source>
        <translation>未记录迭代，以下是各 Rank 的整个跨度</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TableModel</name>
    <message>
        <source>Columns…</source>
        <translation>选择列…</translation>
    </message>
    <message>
        <source>Arranging rows</source>
        <translation>正在整理数据行</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TableView</name>
    <message>
        <source>Nothing to show here.</source>
        <translation>这里没有可显示的内容。</translation>
    </message>
    <message>
        <source>Saving the table</source>
        <translation>正在保存表格</translation>
    </message>
    <message>
        <source>Copying rows</source>
        <translation>正在复制数据行</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线上显示</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Sort by this column</source>
        <translation>按此列排序</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>另存为 CSV…</translation>
    </message>
    <message>
        <source>Save as CSV</source>
        <translation>另存为 CSV</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV 文件 (*.csv)</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>No row matches the filter.</source>
        <translation>没有符合筛选条件的行。</translation>
    </message>
    <message>
        <source>The table cannot be saved.</source>
        <translation>无法保存表格。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::Task</name>
    <message>
        <source>The work was cancelled.</source>
        <translation>任务已取消。</translation>
    </message>
    <message>
        <source>There is not enough memory. Show fewer ranks, or select fewer steps.</source>
        <translation>内存不足。请减少显示的 Rank 或所选的迭代。</translation>
    </message>
    <message>
        <source>The work could not be finished.</source>
        <translation>任务未能完成。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TensorsPage</name>
    <message>
        <source>From %1 to %2, mean %3</source>
        <translation>从 %1 到 %2，均值 %3</translation>
    </message>
    <message>
        <source>L2 norm: %1</source>
        <translation>L2 范数：%1</translation>
    </message>
    <message>
        <source>Show all operators</source>
        <translation>显示全部算子</translation>
    </message>
    <message>
        <source>Read all tensors</source>
        <translation>读取全部张量</translation>
    </message>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线上显示</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Reading the tensor</source>
        <translation>正在读取张量</translation>
    </message>
    <message>
        <source>Finding the operator</source>
        <translation>正在查找算子</translation>
    </message>
    <message>
        <source>The dump has no tensor of this operator in these iterations.</source>
        <translation>Dump 在这些迭代中没有此算子的张量。</translation>
    </message>
    <message>
        <source>Selected tensor</source>
        <translation>所选张量</translation>
    </message>
    <message>
        <source>No tensor dump is open</source>
        <translation>未打开张量 Dump</translation>
    </message>
    <message>
        <source>Open a dump beside this profile…</source>
        <translation>在此性能数据旁打开 Dump…</translation>
    </message>
    <message>
        <source>Open a dump folder</source>
        <translation>打开 Dump 文件夹</translation>
    </message>
    <message>
        <source>First NaN, infinity or overflow</source>
        <translation>首个 NaN、无穷值或溢出</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>In the tensors that were read</source>
        <translation>在已读取的张量中</translation>
    </message>
    <message>
        <source>Iteration %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>A constant</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>Faulty tensors</source>
        <translation>异常张量</translation>
    </message>
    <message>
        <source>Files that cannot be read: %1</source>
        <translation>无法读取的文件：%1</translation>
    </message>
    <message>
        <source>Not read yet: %1</source>
        <translation>尚未读取：%1</translation>
    </message>
    <message>
        <source>Only this tensor's statistics were dumped.</source>
        <translation>Dump 中只有此张量的统计值。</translation>
    </message>
    <message>
        <source>It has no finite value.</source>
        <translation>它没有有限值。</translation>
    </message>
    <message>
        <source>Its file cannot be read.</source>
        <translation>无法读取其文件。</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Elements</source>
        <translation>元素</translation>
    </message>
    <message>
        <source>The timeline has no such operator.</source>
        <translation>时间线上没有这个算子。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TermActions</name>
    <message>
        <source>Use as step marker</source>
        <translation>用作迭代标记</translation>
    </message>
    <message>
        <source>Stop counting as communication</source>
        <translation>不再计为通信</translation>
    </message>
    <message>
        <source>Count as communication</source>
        <translation>计为通信</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TermsButton</name>
    <message>
        <source>Step marker and communication</source>
        <translation>迭代标记与通信</translation>
    </message>
    <message>
        <source>Choose what begins a step, and which kernels count as communication.</source>
        <translation>选择迭代从何处开始，以及哪些 Kernel 计为通信。</translation>
    </message>
    <message>
        <source>Step marker…</source>
        <translation>迭代标记…</translation>
    </message>
    <message>
        <source>No inferred steps</source>
        <translation>不推断迭代</translation>
    </message>
    <message>
        <source>Step marker: %1</source>
        <translation>迭代标记：%1</translation>
    </message>
    <message>
        <source>Steps are inferred</source>
        <translation>迭代由推断得出</translation>
    </message>
    <message>
        <source>Communication: +%1</source>
        <translation>通信：+%1</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TermsDialog</name>
    <message>
        <source>No slice's name matches the step marker.</source>
        <translation>没有事件的名称与该迭代标记匹配。</translation>
    </message>
    <message>
        <source>Steps with this marker: %1</source>
        <translation>可得到 %1 次迭代</translation>
    </message>
    <message>
        <source>No kernel's name matches “%1”.</source>
        <translation>没有 Kernel 的名称与“%1”匹配。</translation>
    </message>
    <message>
        <source>Automatic: the recorded steps, or else inferred ones</source>
        <translation>自动：使用记录的迭代，没有记录时进行推断</translation>
    </message>
    <message>
        <source>Only recorded steps; infer none</source>
        <translation>仅使用记录的迭代，不推断</translation>
    </message>
    <message>
        <source>Each slice whose name matches begins a step:</source>
        <translation>名称匹配的每个事件开始一次迭代：</translation>
    </message>
    <message>
        <source>Step marker and communication</source>
        <translation>迭代标记与通信</translation>
    </message>
    <message>
        <source>Pattern of the step marker</source>
        <translation>迭代标记的匹配模式</translation>
    </message>
    <message>
        <source>A regular expression, such as ^train_step</source>
        <translation>正则表达式，例如 ^train_step</translation>
    </message>
    <message>
        <source>Kernels that count as communication</source>
        <translation>计为通信的 Kernel</translation>
    </message>
    <message>
        <source>One regular expression a line, beside the kernels that Stepscope knows</source>
        <translation>每行一个正则表达式，作为 Stepscope 已知通信 Kernel 的补充</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Step marker</source>
        <translation>迭代标记</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TimelineKeys</name>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Pan left</source>
        <translation>向左平移</translation>
    </message>
    <message>
        <source>Pan right</source>
        <translation>向右平移</translation>
    </message>
    <message>
        <source>Fit the selection</source>
        <translation>缩放到所选内容</translation>
    </message>
    <message>
        <source>Fit the whole run</source>
        <translation>缩放到整次运行</translation>
    </message>
    <message>
        <source>Previous view</source>
        <translation>上一个视图</translation>
    </message>
    <message>
        <source>Next view</source>
        <translation>下一个视图</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一次迭代</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一次迭代</translation>
    </message>
    <message>
        <source>Previous slice</source>
        <translation>上一个事件</translation>
    </message>
    <message>
        <source>Next slice</source>
        <translation>下一个事件</translation>
    </message>
    <message>
        <source>Follow the link back</source>
        <translation>沿关联回溯</translation>
    </message>
    <message>
        <source>Follow the link on</source>
        <translation>沿关联前进</translation>
    </message>
    <message>
        <source>Measure from or to this slice</source>
        <translation>从此事件或到此事件测量</translation>
    </message>
    <message>
        <source>Limit all pages to the selection</source>
        <translation>将所有页面限定到所选时间</translation>
    </message>
    <message>
        <source>Mark the selection</source>
        <translation>标记所选内容</translation>
    </message>
    <message>
        <source>Clear the selection</source>
        <translation>清除选择</translation>
    </message>
    <message>
        <source>Collapse or expand the track</source>
        <translation>折叠或展开泳道</translation>
    </message>
    <message>
        <source>Pin or unpin the track</source>
        <translation>置顶或取消置顶泳道</translation>
    </message>
    <message>
        <source>Hide the track</source>
        <translation>隐藏泳道</translation>
    </message>
    <message>
        <source>Move the track up</source>
        <translation>上移泳道</translation>
    </message>
    <message>
        <source>Move the track down</source>
        <translation>下移泳道</translation>
    </message>
    <message>
        <source>Fit the track</source>
        <translation>缩放到泳道</translation>
    </message>
    <message>
        <source>Show hidden tracks</source>
        <translation>显示隐藏的泳道</translation>
    </message>
    <message>
        <source>Python frames</source>
        <translation>Python 调用栈</translation>
    </message>
    <message>
        <source>Reset all tracks</source>
        <translation>重置全部泳道</translation>
    </message>
    <message>
        <source>Mark %1</source>
        <translation>标记 %1</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TimelinePage</name>
    <message>
        <source>Fold or unfold the panels</source>
        <translation>收起或展开面板</translation>
    </message>
    <message>
        <source>Colour by name</source>
        <translation>按名称着色</translation>
    </message>
    <message>
        <source>Colour by role</source>
        <translation>按角色着色</translation>
    </message>
    <message>
        <source>Colour by stream or thread</source>
        <translation>按流或线程着色</translation>
    </message>
    <message>
        <source>Colours</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Copy or save the timeline as a picture</source>
        <translation>将时间线复制或保存为图片</translation>
    </message>
    <message>
        <source>Without them, each thread shows only its operators and launches.</source>
        <translation>隐藏后，每个线程只显示算子和下发调用。</translation>
    </message>
    <message>
        <source>Diagnostics</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Everything was read without a problem.</source>
        <translation>全部内容读取正常。</translation>
    </message>
    <message>
        <source>Clocks</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>区域</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>笔记</translation>
    </message>
    <message>
        <source>Diagnostics and clocks</source>
        <translation>诊断和时钟</translation>
    </message>
    <message>
        <source>This profile has no timeline</source>
        <translation>此性能数据没有时间线</translation>
    </message>
    <message>
        <source>Its files hold no timed events. The other pages show the totals that they do hold.</source>
        <translation>其文件中没有带时间的事件。其他页面会显示其中的总计。</translation>
    </message>
    <message>
        <source>Diagnostics (%1) and clocks</source>
        <translation>诊断（%1）和时钟</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TimelineView</name>
    <message>
        <source>Filter tracks</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Scroll the tracks</source>
        <translation>滚动泳道</translation>
    </message>
    <message>
        <source>No track is shown.</source>
        <translation>没有显示任何泳道。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TopFindings</name>
    <message>
        <source>up to %1 a step</source>
        <translation>每次迭代最多可节省 %1</translation>
    </message>
    <message>
        <source>%1 expected</source>
        <translation>预期 %1</translation>
    </message>
    <message>
        <source>%1 in all, in some steps only</source>
        <translation>仅见于部分迭代，共 %1</translation>
    </message>
    <message>
        <source>At stake</source>
        <translation>可节省的时间</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Show the evidence</source>
        <translation>查看证据</translation>
    </message>
    <message>
        <source>Where: %1</source>
        <translation>位置：%1</translation>
    </message>
    <message>
        <source>Fix: %1</source>
        <translation>解决办法：%1</translation>
    </message>
    <message>
        <source>Why the step is slow</source>
        <translation>迭代为什么慢</translation>
    </message>
    <message>
        <source>Looking for causes</source>
        <translation>正在查找原因</translation>
    </message>
    <message>
        <source>All findings and their fixes</source>
        <translation>全部发现及解决办法</translation>
    </message>
    <message>
        <source>Analysing…</source>
        <translation>正在分析…</translation>
    </message>
    <message>
        <source>These findings are for the shown ranks. The Advice page can take all ranks.</source>
        <translation>以上发现只针对当前显示的 Rank。“优化建议”页可分析全部 Rank。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::TreePane</name>
    <message>
        <source>Flame graph: width is total time. Click to zoom; double-click for the longest call</source>
        <translation>火焰图：宽度表示总耗时。单击缩放；双击查看最长的调用</translation>
    </message>
    <message>
        <source>All nodes</source>
        <translation>全部节点</translation>
    </message>
    <message>
        <source>Top-down tree</source>
        <translation>自顶向下树</translation>
    </message>
</context>
<context>
    <name>stepscope::views::WaterfallChart</name>
    <message>
        <source>Smaller parts</source>
        <translation>其他较小部分</translation>
    </message>
    <message>
        <source>The step</source>
        <translation>整次迭代</translation>
    </message>
</context>
<context>
    <name>stepscope::views::WelcomePage</name>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Recent profiles</source>
        <translation>最近打开的性能数据</translation>
    </message>
    <message>
        <source>See where a training step's time goes, on Ascend NPUs and on GPUs.</source>
        <translation>看清训练迭代的时间花在哪里，支持昇腾 NPU 和 GPU。</translation>
    </message>
    <message>
        <source>Or drop a profile folder, a trace or an archive here.</source>
        <translation>也可以把性能数据文件夹、trace 或压缩包拖到这里。</translation>
    </message>
</context>
<context>
    <name>stepscope::views::WindowMenus</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open a profile folder</source>
        <translation>打开性能数据文件夹</translation>
    </message>
    <message>
        <source>Open a file…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Open a trace, a database or an archive</source>
        <translation>打开 trace、数据库或压缩包</translation>
    </message>
    <message>
        <source>Open the sample</source>
        <translation>打开示例</translation>
    </message>
    <message>
        <source>Export report…</source>
        <translation>导出报告…</translation>
    </message>
    <message>
        <source>Export as a Chrome trace…</source>
        <translation>导出为 Chrome trace…</translation>
    </message>
    <message>
        <source>Save notes…</source>
        <translation>保存笔记…</translation>
    </message>
    <message>
        <source>Save notes</source>
        <translation>保存笔记</translation>
    </message>
    <message>
        <source>Notes (*.json)</source>
        <translation>笔记 (*.json)</translation>
    </message>
    <message>
        <source>Load notes…</source>
        <translation>加载笔记…</translation>
    </message>
    <message>
        <source>Load notes</source>
        <translation>加载笔记</translation>
    </message>
    <message>
        <source>Close the profile</source>
        <translation>关闭性能数据</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Clear the list</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Cover all steps and all time</source>
        <translation>涵盖全部迭代和全部时间</translation>
    </message>
    <message>
        <source>Step marker and communication…</source>
        <translation>迭代标记与通信…</translation>
    </message>
    <message>
        <source>Next profile</source>
        <translation>下一份性能数据</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>The system's theme</source>
        <translation>跟随系统主题</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>浅色主题</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>深色主题</translation>
    </message>
    <message>
        <source>The system's language</source>
        <translation>跟随系统语言</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation>时间线(&amp;T)</translation>
    </message>
    <message>
        <source>Go to the timeline</source>
        <translation>前往时间线</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Command palette</source>
        <translation>命令面板</translation>
    </message>
    <message>
        <source>Keys and mouse</source>
        <translation>键盘和鼠标</translation>
    </message>
    <message>
        <source>About Stepscope</source>
        <translation>关于 Stepscope</translation>
    </message>
    <message>
        <source>Stepscope %1

A viewer for ML training profiles.
Free software under the GNU GPL, version 3.</source>
        <translation>Stepscope %1

机器学习训练性能数据查看器。
遵循 GNU GPL 第 3 版的自由软件。</translation>
    </message>
</context>
</TS>
