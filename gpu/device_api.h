/* The interface between the farm and a device module, such as libsixfold-cuda.so.
 *
 * A module exports `sixfold_device_api`. The version covers all of this file, the networks' sizes
 * and their arithmetic, and the farm refuses a module of another version.
 *
 * A device has several lanes, each with an input and an output buffer. The farm writes a batch into
 * a lane's input, calls `run`, and reads the output. Lanes may run at once on different threads.
 * A module never sees a search's own memory, so the farm can walk away from a call that hangs. */
#ifndef SIXFOLD_DEVICE_API_H
#define SIXFOLD_DEVICE_API_H

#include <stdint.h>

#define SIXFOLD_DEVICE_VERSION 3

#define SIXFOLD_CHESS_FEATURES 768
#define SIXFOLD_CHESS_BLOCK_WIDTH 256
#define SIXFOLD_CHESS_KING_SQUARES 32
#define SIXFOLD_CHESS_PHASES 8
#define SIXFOLD_CHESS_CEILING 255
#define SIXFOLD_CHESS_OUTPUT_UNIT 128
#define SIXFOLD_CHESS_SCORE_UNIT 400

#define SIXFOLD_CUBE_ROWS 8192
#define SIXFOLD_CUBE_SIDES 6
#define SIXFOLD_CUBE_FACTS 64
#define SIXFOLD_CUBE_OUTPUTS 4
#define SIXFOLD_CUBE_MOST_PIECES 128
#define SIXFOLD_CUBE_WIDTH_STEP 32
#define SIXFOLD_CUBE_MAX_WIDTH 512
#define SIXFOLD_CUBE_MOVE_WIDTH 32
#define SIXFOLD_CUBE_CEILING 127
#define SIXFOLD_CUBE_LAYERS 9

#define SIXFOLD_LARGEST_STATE 6144

#define SIXFOLD_JOB_CHESS 0
#define SIXFOLD_JOB_CUBE 1
#define SIXFOLD_JOB_TURNS 2

#ifdef __cplusplus
extern "C" {
#endif

struct SixfoldDevice;

struct SixfoldText {
  char letters[256]; /* Ends with a zero. */
};

struct SixfoldCubeLayer {
  uint32_t inputs, outputs, shift;
  const int32_t* biases;
  const int8_t* weights;
};

/* What `open` copies to the device. The arrays are laid out as in engine-core/eval. */
struct SixfoldSetup {
  uint32_t lanes;
  uint32_t buffer_bytes; /* Of each input and each output. */
  uint32_t chess_blocks, chess_buckets;
  const uint8_t* chess_king_buckets;
  const int16_t* chess_hidden;
  const int16_t* chess_output;
  const int32_t* chess_biases;
  uint32_t cube_width;
  const int8_t* cube_piece_rows;
  const int8_t* cube_move_rows;
  struct SixfoldCubeLayer cube_layers[SIXFOLD_CUBE_LAYERS];
  const uint16_t* cycles; /* Four places each, as many as the last start says. */
  const uint32_t* cycle_starts;
  uint32_t cycle_start_count;
};

/* It repeats the launch's numbers, so that a module can record its launches ahead of time. */
struct SixfoldCubeHeader {
  uint32_t count, second, third, unused;
};

/* As `eval::CubePosition`. A piece has 16 bytes and a move 12, as there too. */
struct SixfoldCubePosition {
  uint8_t facts[SIXFOLD_CUBE_SIDES][SIXFOLD_CUBE_FACTS];
  uint32_t first_piece, first_move, move_count;
  uint8_t piece_ends[SIXFOLD_CUBE_SIDES];
  uint8_t rivals[SIXFOLD_CUBE_SIDES];
  uint32_t mover, unused;
};

/* One batch. The input buffer holds, at offsets that are multiples of 16:
 *
 *   job     at 0                at `second`   at `third`   and the output
 *   chess   boards                                         an int32 for each board
 *   cube    header, positions   pieces        moves        all the values, then all the logits
 *   turns   states              turns                      the states */
struct SixfoldLaunch {
  uint32_t job;
  uint32_t count; /* Boards, positions or states. Never 0. */
  uint32_t input_bytes, output_bytes;
  uint32_t second, third;
  uint32_t stride, edge, first_layer, length; /* Of turns. */
};

struct SixfoldDeviceApi {
  uint32_t version;

  /* Writes the device's name into `text`; or returns null, and writes the cause. */
  struct SixfoldDevice* (*open)(const struct SixfoldSetup* setup, struct SixfoldText* text);
  void (*close)(struct SixfoldDevice* device);

  /* These last until `close`. */
  void* (*input)(struct SixfoldDevice* device, uint32_t lane);
  const void* (*output)(struct SixfoldDevice* device, uint32_t lane);

  /* Returns 0 when the output is ready; or else writes the cause into `text`. */
  int (*run)(struct SixfoldDevice* device, uint32_t lane, const struct SixfoldLaunch* launch,
             struct SixfoldText* text);
};

const struct SixfoldDeviceApi* sixfold_device_api(void);

#ifdef __cplusplus
}
#endif

#endif
