export type InTurn = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Within this process, work that is given the same key runs one piece after another. */
export function createTurns(): InTurn {
  const lastInLine = new Map<string, Promise<unknown>>();
  return async (key, work) => {
    const turn = (lastInLine.get(key) ?? Promise.resolve()).then(work, work);
    lastInLine.set(key, turn);
    try {
      return await turn;
    } finally {
      if (lastInLine.get(key) === turn) lastInLine.delete(key);
    }
  };
}
