"""The denoiser of both presets: a stack of attribute attention blocks with adaLN-Zero."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from . import briefing, graph
from .config import NetConfig
from .encoding import HINTS, FastEncoding
from .paper_encoding import PaperEncoding
from .vocabulary import Vocabulary

_ATTRIBUTES = 5
Encoding = FastEncoding | PaperEncoding


class Context(nn.Module):
    """Timestep (0 to 1,000) and category as one vector. The row after the last category stands for none."""

    def __init__(self, width: int, categories: int) -> None:
        super().__init__()
        self.time = nn.Sequential(nn.Linear(256, width), nn.SiLU(), nn.Linear(width, width))
        self.category = nn.Embedding(categories + 1, width)

    def forward(self, time: Tensor, category: Tensor) -> Tensor:
        rates = torch.exp(-math.log(10000) / 127 * torch.arange(128, device=time.device, dtype=time.dtype))
        angles = time[:, None] * rates
        return F.silu(self.time(torch.cat([angles.cos(), angles.sin()], -1)) + self.category(category))


class Attention(nn.Module):
    def __init__(self, config: NetConfig) -> None:
        super().__init__()
        self.heads = config.heads
        self.qkv = nn.Linear(config.width, 3 * config.width, bias=False)
        self.out = nn.Linear(config.width, config.width)

    def forward(self, x: Tensor, mask: Tensor | None) -> Tensor:
        batch, tokens, width = x.shape
        q, k, v = self.qkv(x).view(batch, tokens, 3, self.heads, -1).permute(2, 0, 3, 1, 4).unbind()
        scores = (q * q.shape[-1] ** -0.5) @ k.mT
        weights = (scores if mask is None else scores + mask).softmax(-1)
        return self.out((weights @ v).transpose(1, 2).reshape(batch, tokens, width))


class Block(nn.Module):
    """Local, global and graph attention, each where switched on, then a GEGLU feed-forward."""

    def __init__(self, config: NetConfig) -> None:
        super().__init__()
        switches = {"local": config.local_attention, "global": config.global_attention, "graph": config.graph_attention}
        kinds = [kind for kind, on in switches.items() if on]
        self.tokens = _ATTRIBUTES if config.design == "paper" else 1
        self.attention = nn.ModuleDict({kind: Attention(config) for kind in kinds})
        self.norms = nn.ModuleDict({kind: nn.LayerNorm(config.width) for kind in [*kinds[1:], "feed"]})
        self.expand = nn.Linear(config.width, 2 * config.hidden)
        self.contract = nn.Linear(config.hidden, config.width)
        self.dropout = config.dropout
        self.terms = 5 + len(kinds)

    def forward(self, x: Tensor, terms: tuple[Tensor, ...], masks: dict[str, Tensor | None]) -> Tensor:
        shift, scale, feed_shift, feed_scale, feed_gate, *gates = terms  # each (B, 1, width)
        for (kind, attention), gate in zip(self.attention.items(), gates, strict=True):
            h = (
                self.norms[kind](x)
                if kind in self.norms
                else torch.addcmul(shift, F.layer_norm(x, x.shape[-1:], eps=1e-6), 1 + scale)
            )
            if kind == "local":  # each part is a sequence of its own, so no mask is needed
                h = attention(h.view(-1, self.tokens, x.shape[-1]), None).view(x.shape)
            else:
                h = attention(h, masks[kind])
            x = torch.addcmul(x, gate, self._drop(h))
        value, gate = self.expand(torch.addcmul(feed_shift, self.norms["feed"](x), 1 + feed_scale)).chunk(2, -1)
        return torch.addcmul(x, feed_gate, self.contract(self._drop(value * F.gelu(gate))))

    def _drop(self, x: Tensor) -> Tensor:
        return F.dropout(x, self.dropout) if self.training and self.dropout else x


class Denoiser(nn.Module):
    """`paper` has five tokens a part and a context for each block; `fast` has one of each, and learns graph biases."""

    def __init__(self, config: NetConfig, vocabulary: Vocabulary | None = None) -> None:
        super().__init__()
        self.config, self.paper, width = config, config.design == "paper", config.width
        vocabulary = vocabulary or Vocabulary.of_catalogue(config.design)
        self.encoding: Encoding = (
            PaperEncoding(vocabulary, config.continuous_degrees) if self.paper else FastEncoding(vocabulary)
        )
        channels, categories = self.encoding.channels, len(vocabulary.categories)
        blocks = [Block(config) for _ in range(config.layers)]
        self.blocks, self.terms = nn.ModuleList(blocks), [*(block.terms for block in blocks), 2]
        if self.paper:
            self.embed = nn.ModuleList(_mlp(6, width // 2, width, nn.ReLU()) for _ in range(_ATTRIBUTES))
            self.node = nn.Parameter(torch.randn(config.most_parts, width) * (2 / width) ** 0.5)
            self.attribute = nn.Parameter(torch.randn(_ATTRIBUTES, width) * (2 / width) ** 0.5)
            self.contexts = nn.ModuleList(Context(width, categories) for _ in self.terms)
            self.modulate = nn.ModuleList(nn.Linear(width, count * width) for count in self.terms)
        else:
            inputs = 3 * channels + HINTS + graph.FEATURES  # the noisy token, which channels are pinned, and to what
            inputs += briefing.width(vocabulary.kinds) + graph.GRID_FEATURES if vocabulary.kinds else 0
            self.embed = nn.ModuleList([_mlp(inputs, 2 * width, width, nn.SiLU())])
            self.bias = nn.Parameter(torch.randn(config.layers, config.heads, graph.RELATIONS) * 0.25)
            self.contexts = nn.ModuleList([Context(48, categories)])
            self.modulate = nn.ModuleList([nn.Linear(48, sum(self.terms) * width)])
        self.head = nn.Linear(width, 6 if self.paper else channels)
        for parameter in self.modulate.parameters():
            nn.init.zeros_(parameter)

    def modulation(self, time: Tensor, category: Tensor) -> Tensor:
        """Every block's shifts, scales and gates, (B, terms, 1, width)."""
        terms = [linear(context(time, category)) for context, linear in zip(self.contexts, self.modulate, strict=True)]
        return torch.cat(terms, -1).view(len(time), -1, 1, self.config.width)

    def masks(self, relation: Tensor) -> list[dict[str, Tensor | None]]:
        """Additive attention masks for each block, from relations (B, N, N)."""
        hidden = self.head.weight.new_zeros(2, graph.RELATIONS)
        hidden[:, graph.PADDING] = hidden[1] = -1e4
        hidden[1, [graph.ROOT_SELF, graph.PARENT, graph.CHILD]] = 0
        if self.paper:
            everyone, neighbours = (
                hidden[:, relation].repeat_interleave(_ATTRIBUTES, -1).repeat_interleave(_ATTRIBUTES, -2)[:, :, None]
            )
            return [{"global": everyone, "graph": neighbours}] * len(self.blocks)
        biases = F.one_hot(relation, graph.RELATIONS).to(hidden.dtype) @ (4 * self.bias + hidden[0]).flatten(0, 1).T
        layers = biases.permute(0, 3, 1, 2).contiguous().chunk(len(self.blocks), 1)
        return [{"global": bias, "graph": hidden[1, relation][:, None]} for bias in layers]

    def denoise(self, x: Tensor, inputs: Tensor, modulation: Tensor, masks: list[dict[str, Tensor | None]]) -> Tensor:
        """The prediction (B, N, channels) for noisy tokens of the same shape."""
        if self.paper:
            h = torch.stack([embed(part) for embed, part in zip(self.embed, x.split(6, -1), strict=True)], 2)
            h = (h + self.node[: x.shape[1], None] + self.attribute).flatten(1, 2)  # (B, 5 N, width)
        else:
            h = self.embed[0](torch.cat([x, inputs], -1))  # (B, N, width)
        terms, start = modulation.unbind(1), 0
        for block, count, mask in zip(self.blocks, self.terms, masks, strict=False):
            h = block(h, terms[start : start + count], mask)
            start += count
        scale, shift = terms[start:]
        return self.head(torch.addcmul(shift, F.layer_norm(h, h.shape[-1:], eps=2**-10), 1 + scale)).view(x.shape)

    def forward(self, x: Tensor, inputs: Tensor, time: Tensor, category: Tensor, relation: Tensor) -> Tensor:
        return self.denoise(x, inputs, self.modulation(time, category), self.masks(relation))


def _mlp(inputs: int, hidden: int, outputs: int, activation: nn.Module) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), activation, nn.Linear(hidden, outputs))
