import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";

const CARRY = `
  const net = require("node:net");
  const listener = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect(process.argv[1]);
    for (const [from, to] of [[near, far], [far, near]]) from.on("error", () => to.destroy()).pipe(to);
  });
  listener.listen(0, "127.0.0.1", () => console.log(listener.address().port));
  process.stdin.resume().on("end", process.exit);`;

/** A way to PostgreSQL over TCP that can be cut. It is a process, so no test's work holds it up. */
export class Cable {
  private constructor(
    private readonly carrier: ChildProcess,
    readonly port: number,
  ) {}

  static async to(socketPath: string): Promise<Cable> {
    const carrier = spawn(process.execPath, ["-e", CARRY, socketPath]);
    const [port] = await once(carrier.stdout, "data");
    return new Cable(carrier, Number.parseInt(String(port), 10));
  }

  /** As a partition: meanwhile nothing passes and nothing is refused, and then all arrives late. */
  async cut(body: () => Promise<void>): Promise<void> {
    this.carrier.kill("SIGSTOP");
    await body().finally(() => this.carrier.kill("SIGCONT"));
  }

  remove(): void {
    this.carrier.kill("SIGKILL");
  }
}
