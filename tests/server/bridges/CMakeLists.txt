# The tests beside these in TypeScript drive the real program, and Vitest runs them.
