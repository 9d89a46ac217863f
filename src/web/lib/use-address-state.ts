import { useSearchParams } from 'react-router';

/** A missing or empty value takes the name out of the address. */
type Changes = Record<string, string | readonly string[] | undefined>;

/** Filters and page numbers live in the address, so that a view can be reloaded, bookmarked and sent. */
export function useAddressState(): [URLSearchParams, (changes: Changes) => void] {
  const [parameters, setParameters] = useSearchParams();

  function change(changes: Changes): void {
    const next = new URLSearchParams(parameters);
    for (const [name, values] of Object.entries(changes)) {
      next.delete(name);
      for (const value of [values || []].flat()) next.append(name, value);
    }
    // Without flushSync the change is a transition, and a clicked radio springs back until that ends.
    setParameters(next, { replace: true, preventScrollReset: true, flushSync: true });
  }

  return [parameters, change];
}
