/**
 * npm passes a signal to the shell that runs a script, and Debian's shell dies without passing it on. This
 * notices that the shell has gone, so that `kill` on npm doesn't leave a server behind.
 * @returns {void}
 */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const shell = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === shell) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 200).unref();
}
