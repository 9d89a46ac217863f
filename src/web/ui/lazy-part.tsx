import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { Failure } from './states.tsx';

interface LazyOptions<Props> {
  /** Begins a sentence: 'The preview'. */
  name: string;
  loading?: ReactNode;
  /** Puts the failure where the part would have been, if that is not where it is rendered. */
  frame?: (failure: ReactNode, props: Props) => ReactNode;
}

/** A component whose code is fetched when it is first shown. If that fails, the rest of the screen stays. */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { name, loading, frame = (failure) => failure }: LazyOptions<Props>,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;

  return function LazyPart(props: Props): ReactNode {
    const [state, setState] = useState<'loading' | 'loaded' | 'failed'>(Loaded ? 'loaded' : 'loading');
    useEffect(() => {
      if (state !== 'loading') return;
      load().then(
        (component) => {
          Loaded = component;
          setState('loaded');
        },
        () => setState('failed'),
      );
    }, [state]);

    if (Loaded) return <Loaded {...props} />;
    if (state !== 'failed') return loading;
    const message = `${name} could not be loaded. Check your connection.`;
    return frame(<Failure message={message} onRetry={() => setState('loading')} />, props);
  };
}
