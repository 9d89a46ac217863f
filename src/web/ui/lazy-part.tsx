import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { SmallButton } from './buttons.tsx';
import { Failure } from './states.tsx';

interface LazyOptions<Props> {
  /** The start of the failure message, such as 'The preview'. */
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
    const [failures, setFailures] = useState(0);
    const [isLoading, setLoading] = useState(!Loaded);
    useEffect(() => {
      if (!isLoading) return;
      load()
        .then((component) => {
          Loaded = component;
        })
        .catch(() => setFailures((count) => count + 1))
        .finally(() => setLoading(false));
    }, [isLoading]);

    if (Loaded) return <Loaded {...props} />;
    if (failures === 0) return loading;
    const failure = (
      <Failure
        message={`${name} could not be loaded. Check your connection.`}
        onRetry={() => setLoading(true)}
      >
        {/* An upgrade replaces the files, and older browsers never fetch a failed one again. */}
        {failures > 1 && <SmallButton onClick={() => window.location.reload()}>Reload the page</SmallButton>}
      </Failure>
    );
    return frame(failure, props);
  };
}
