<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.stepscope.Stepscope</id>
  <name>Stepscope</name>
  <summary>See where a training step's time went, and why</summary>
  <summary xml:lang="zh_CN">查看训练迭代的时间花在哪里，以及原因</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Stepscope opens the output of the PyTorch, MindSpore, Ascend and Nsight Systems profilers. It shows host and
      device on one timeline, breaks down steps, operators, communication and memory, and names the causes of a slow
      step with what fixing each can save.
    </p>
  </description>
  <launchable type="desktop-id">stepscope.desktop</launchable>
  <provides>
    <binary>stepscope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
