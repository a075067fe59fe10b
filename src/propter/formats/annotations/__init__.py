"""The files of annotation tools: brat, Label Studio and doccano. See docs/annotations.md."""
