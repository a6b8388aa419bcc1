# A narrow YOLOv8-pose. Indices are all small, so it has one head, at stride 8, fed by the coarser layers,
# which see where the rest of the card is.
nc: 2
kpt_shape: [5, 3]
reg_max: 1
activation: torch.nn.ReLU()

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, true, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Bottleneck, [96, true, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 1, Bottleneck, [128, true, 1, [3, 3], 1.0]]

head:
  - [-1, 1, nn.Upsample, [null, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [96, 1, 1]]
  - [-1, 1, Conv, [64, 3, 1]]
  - [-1, 1, nn.Upsample, [null, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Conv, [64, 3, 1]]
  - [[-1], 1, Pose, [nc, kpt_shape]]
