import { lazy, type ReactNode, Suspense } from 'react';
import { TravelPage } from '#web/features/feeds/travel-page.tsx';
import { Card } from '#web/ui/card.tsx';
import { Loading } from '#web/ui/states.tsx';

const AdviceMap = lazy(async () => ({
  default: (await import('#web/features/countries/advice-map.tsx')).AdviceMap,
}));

export function TravelAdvicePage(): ReactNode {
  const placeholder = (
    <Card>
      <Loading message="Loading map..." height={540} />
    </Card>
  );
  const map = (
    <Suspense fallback={placeholder}>
      <AdviceMap />
    </Suspense>
  );
  return <TravelPage map={map} />;
}
