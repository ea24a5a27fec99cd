find_sounds_like: true  # no speech model has every local name

sounds_like: {streetcars: street cars}

pronounce: {'\b7-11\b': seven eleven}
